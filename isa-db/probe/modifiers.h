#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "probe/examples.h"

namespace gfxasm::probe {

struct ProbedModifier {
  std::string_view name;
  /// The row of modifiers.txt, without its id.
  std::string definition;

  bool operator==(const ProbedModifier&) const = default;
};

/// The modifiers that the example's form takes, in an order that the parser accepts.
std::vector<ProbedModifier> probe_modifiers(Assembler& assembler, const Example& example);

}  // namespace gfxasm::probe
