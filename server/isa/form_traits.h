// What follows from the database's facts about a form or one of its operands.
#pragma once

#include <string_view>

#include "isa/instructions.h"

namespace gfxasm::isa {

/// What stands for the operand in a line of syntax: its name, or its one word.
inline std::string_view placeholder_of(const Operand& operand) {
  return operand.kind == OperandKind::Token ? operand.token : operand.name;
}

/// True for an operand that is written as several calls, as in `vmcnt(0) lgkmcnt(0)`.
inline bool is_made_of_calls(const Operand& operand) {
  return operand.kind == OperandKind::WaitCounters || operand.kind == OperandKind::DependencyCounters ||
         operand.kind == OperandKind::AluDelay;
}

/// True for the sources of gfx1250's `v_pk_*_f32`, which take an SGPR pair only if their entries in `op_sel` and
/// `op_sel_hi` are 0. The database tries the default of `op_sel_hi`, which is 1, and so lacks `takes_sgpr` there.
inline bool takes_sgpr_as_low_half(const Operand& operand) {
  return operand.type == ValueType::PackedF32 && operand.takes_inline && !operand.takes_sgpr;
}

/// True for the rarer forms, such as that of `image_sample` without a result.
inline bool starts_with_off(const Form& form) {
  return !form.operands.empty() && form.operands[0].token == "off";
}

/// Both halves of a pair must be of the same encoding.
inline bool is_vopd3(const Form& form) {
  return form.kind == FormKind::Vopd3X || form.kind == FormKind::Vopd3Y;
}

inline bool is_second_half(const Form& form) {
  return form.kind == FormKind::VopdY || form.kind == FormKind::Vopd3Y;
}

}  // namespace gfxasm::isa
