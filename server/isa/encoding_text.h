// Takes apart an instruction as LLVM prints it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace gfxasm::isa {

struct PrintedOperand {
  std::string_view text;
  /// 1 in the second half of a VOPD pair, otherwise 0.
  int half = 0;
};

struct PrintedModifier {
  /// "op_sel" in "op_sel:[1,0]".
  std::string_view name;
  std::string_view text;
};

/// All views are into the text that was split.
struct PrintedInstruction {
  /// Without the suffixes that only choose an encoding: "v_add_f32" for "v_add_f32_e64_dpp".
  std::string_view mnemonic;
  /// That of the second half of a VOPD pair.
  std::string_view second_mnemonic;
  /// The parts that `split_statement` finds, less mnemonics, `::` and modifiers. Each counter of a wait is one.
  std::vector<PrintedOperand> operands;
  std::vector<PrintedModifier> modifiers;
};

PrintedInstruction split_printed(std::string_view canonical_text);

/// `operand` without the signs, bars and calls such as `sext(...)` around it.
std::string_view bare_operand(std::string_view operand);

/// VCC as a lane mask of either wave size.
inline bool is_vcc(std::string_view operand) {
  return operand == "vcc" || operand == "vcc_lo";
}

/// How many registers `operand` names: 4 for "v[4:7]", 1 for anything that is not a range.
int register_count(std::string_view operand);

}  // namespace gfxasm::isa
