// Finds the values of one modifier on one form.
#pragma once

#include <optional>
#include <string>

#include "probe/examples.h"
#include "probe/modifier_spellings.h"

namespace gfxasm::probe {

struct TakenModifier {
  const ModifierSpelling* spelling = nullptr;
  /// The kind, and the fields that say which values it takes.
  std::string fields;
  /// A valid spelling, such as "offset:1".
  std::string sample;
  /// The example with `sample`, and with any operand resized to suit it.
  Line line;
};

/// Nothing if the form does not take the modifier.
std::optional<TakenModifier> probe_values(Assembler& assembler, const Example& example,
                                          const ModifierSpelling& spelling);

}  // namespace gfxasm::probe
