// A line of assembly in parts, so that one part can be changed at a time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gfxasm::probe {

struct Register {
  /// 'v', 'a' or 's'; or 'n' for `null`.
  char file = 'v';
  int index = 0;
  /// 16 means the low half of a VGPR.
  int bits = 32;

  int count() const { return (bits + 31) / 32; }
  std::string text() const;
};

struct Line {
  std::string mnemonic;
  std::string suffix;
  std::vector<std::string> operands;
  std::vector<std::string> modifiers;
  /// No comma follows the first operand of an export.
  bool is_export = false;
  /// The other half of a VOPD pair, with the `::`.
  std::string before;
  std::string after;

  std::string text() const;
  Line with_operand(size_t index, std::string operand) const;
  Line without_operand(size_t index) const;
};

/// Splits one instruction as LLVM prints it.
Line parse_line(std::string_view printed);

/// "offset" for "offset:16".
std::string_view modifier_name(std::string_view modifier);

}  // namespace gfxasm::probe
