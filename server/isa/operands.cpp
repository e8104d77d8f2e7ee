#include "isa/operands.h"

#include "isa/records.h"

namespace gfxasm::isa {
namespace {

constexpr auto role_names = std::to_array<std::string_view>({"read", "written", "both"});
constexpr auto operand_kind_names =
    std::to_array<std::string_view>({"register", "token", "integer", "constant", "label", "hwreg", "sendmsg", "waitcnt",
                                     "depctr", "delay", "gpr_idx", "version", "export", "attribute", "slot"});
constexpr auto operand_type_names = std::to_array<std::string_view>(
    {"", "i16", "i32", "i64", "f16", "bf16", "f32", "f64", "2xi16", "2xi32", "2xf16", "2xbf16", "2xf32"});

/// The parser's rule for scalar tuples (AMDGPUAsmParser.cpp, getRegularReg, LLVM 22).
int scalar_alignment_of(int bits) {
  if (bits <= 32) return 1;
  return bits == 64 ? 2 : 4;
}

}  // namespace

std::string_view name_of(ValueType type) {
  return operand_type_names.at(static_cast<size_t>(type));
}

Operand operand_from(const Row& row) {
  const std::vector<std::string_view> taken = row.list("takes");
  const auto takes = [&](std::string_view word) { return std::ranges::count(taken, word) > 0; };
  const int bits = static_cast<int>(row.number("bits").value_or(0));
  return {
      .name = row.word(1),
      .role = enumerator_named<OperandRole>(role_names, row.word(2)),
      .kind = enumerator_named<OperandKind>(operand_kind_names, row.word(3)),
      .type = enumerator_named<ValueType>(operand_type_names, row.field("type")),
      .is_optional = row.has("optional"),
      .is_lane_mask = row.has("mask"),
      .token = row.field("word"),
      .takes_vgpr = takes("v"),
      .takes_agpr = takes("a"),
      .takes_sgpr = takes("s"),
      .is_bus_limited = row.has("bus-limited"),
      .shares_file = row.has("shares-file"),
      .special_registers = row.list("special"),
      .bits = bits,
      .widths_bits = row.numbers("widths"),
      .vector_alignment = row.has("even") ? 2 : 1,
      .scalar_alignment = scalar_alignment_of(bits),
      .last_vgpr = row.has("low128") ? 127 : 255,
      .list_limit = static_cast<int>(row.number("list").value_or(0)),
      .needs_list = row.has("needs-list"),
      .list_bits = row.numbers("entries"),
      .takes_inline = takes("inline"),
      .takes_literal = takes("literal"),
      .takes_literal64 = takes("literal64"),
      .takes_neg = takes("neg"),
      .takes_abs = takes("abs"),
      .takes_sext = takes("sext"),
      .range = row.range(),
  };
}

}  // namespace gfxasm::isa
