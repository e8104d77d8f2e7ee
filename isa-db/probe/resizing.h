// Operands whose width follows a modifier: the data and address of an image, and matrices of mixed formats.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "probe/examples.h"

namespace gfxasm::probe {

/// The name of an operand of the example's line, as the database gives it.
std::string operand_name(const Example& example, size_t index);

/// The place in the example's line of the operand `name`, if its width can vary.
std::optional<size_t> resizable_operand(const Example& example, std::string_view name);

struct Fit {
  Line line;
  std::string bytes;
  /// The width that the operand was given; 0 if it was left alone.
  int bits = 0;
};

/// `line` with a width of its operand `index` that assembles. The search starts at `likely_bits`.
std::optional<Fit> fit_operand(Assembler& assembler, const Example& example, const Line& line, size_t index,
                               int likely_bits);

/// The fields `widths=`, `list=` and `needs-list` of a resizable operand.
std::string width_fields(Assembler& assembler, const Example& example, size_t index);

/// `line` with `modifier` in its usual place, instead of any of the same name or group.
Line with_modifier(Line line, const std::string& modifier);

}  // namespace gfxasm::probe
