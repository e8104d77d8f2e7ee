#include "flow/scalar_ops.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace gfxasm::flow {
namespace {

constexpr Cell first_outcome_cell = 128;

Cell first_cell_of(Register registers) {
  switch (registers.file) {
    case RegisterFile::Sgpr: return registers.first;
    case RegisterFile::Vcc: return 106 + registers.first;
    case RegisterFile::Ttmp: return 108 + registers.first;
    case RegisterFile::M0: return 124;
    case RegisterFile::Scc: return scc_cell;
    default: return no_cell;
  }
}

Cells cells_accessed(const Program& program, const Form& form, Access access) {
  Cells cells;
  for (const RegisterAccess& each : program.accesses_of(form)) {
    const Cell first = first_cell_of(each.registers);
    if (each.access != access || first == no_cell) continue;
    for (size_t index = 0; index < each.registers.count; ++index) cells.set(first + index);
  }
  return cells;
}

constexpr ScalarSource constant_source(std::int64_t value) {
  return {.kind = ScalarSource::Kind::Constant, .constant = static_cast<std::uint32_t>(value)};
}

class OpReader {
 public:
  OpReader(const Program& program, const Form& form)
      : program_(program), form_(form), mnemonic_(program.mnemonic_of(form)) {}

  ScalarOp read(Transfer transfer) const {
    ScalarOp op = form_.has(Trait::Salu) ? operation(transfer) : ScalarOp{};
    op.written = cells_accessed(program_, form_, Access::Write);
    if (op.kind != ScalarOp::Kind::Compare) op.destination = source(FieldRole::ScalarDestination).cell;
    if (op.destination != no_cell && !op.written[op.destination]) op.destination = no_cell;
    if (mnemonic_.starts_with("s_movreld") || mnemonic_.starts_with("s_movrelsd")) op.written.set();
    if (mnemonic_.starts_with("s_subvector_loop")) op.written |= cells_accessed(program_, form_, Access::Read);
    return op;
  }

 private:
  bool is(std::initializer_list<std::string_view> names) const { return std::ranges::count(names, mnemonic_) > 0; }

  ScalarSource source(FieldRole role) const {
    for (const RegisterAccess& each : program_.accesses_of(form_)) {
      const Cell cell = first_cell_of(each.registers);
      if (each.role == role) return cell == no_cell ? ScalarSource{} : ScalarSource{ScalarSource::Kind::InCell, cell};
    }
    if (const std::optional<std::int64_t> value = value_in(program_, form_, role)) return constant_source(*value);
    return {.kind = form_.awaits_address ? ScalarSource::Kind::Linked : ScalarSource::Kind::Unknown};
  }

  ScalarSource immediate() const {
    ScalarSource field = source(FieldRole::Immediate);
    field.constant = mnemonic_.ends_with("_u32")
                         ? static_cast<std::uint16_t>(field.constant)
                         : static_cast<std::uint32_t>(static_cast<std::int16_t>(field.constant));
    return field;
  }

  ScalarOp operation(Transfer transfer) const {
    using enum ScalarOp::Kind;
    const ScalarSource first = source(FieldRole::Source0);
    const ScalarSource second = source(FieldRole::Source1);
    const auto make = [](ScalarOp::Kind kind, ScalarSource left, ScalarSource right = constant_source(0)) {
      return ScalarOp{.kind = kind, .left = left, .right = right};
    };
    if (is_computed(transfer)) return make(Jump, first);
    if (transfer == Transfer::Call || is({"s_getpc_b64", "s_get_pc_i64"})) return {.kind = ReadPc};
    if (mnemonic_.starts_with("s_cbranch_scc")) return {.kind = BranchOnScc, .is_negated = mnemonic_.ends_with('0')};
    if (mnemonic_.starts_with("s_cmp") || mnemonic_.starts_with("s_bitcmp")) return compare(first, second);
    if (is({"s_and_b32"}))
      return first.kind == ScalarSource::Kind::Constant ? masking(second, first) : masking(first, second);
    if (is({"s_mov_b32", "s_mov_b64"})) return make(Add, first);
    if (is({"s_movk_i32"})) return make(Add, immediate());
    if (is({"s_addk_i32", "s_addk_co_i32"})) return make(Add, source(FieldRole::ScalarDestination), immediate());
    if (is({"s_add_u32", "s_add_i32", "s_add_co_u32", "s_add_co_i32", "s_add_nc_u64"})) return make(Add, first, second);
    if (is({"s_sub_u32", "s_sub_i32", "s_sub_co_u32", "s_sub_co_i32", "s_sub_nc_u64"}))
      return make(Subtract, first, second);
    if (is({"s_abs_i32"})) return make(Absolute, first);
    if (is({"s_cselect_b32", "s_cselect_b64"})) return make(Select, first, second);
    if (is({"s_cmov_b32", "s_cmov_b64"})) return make(Select, first, source(FieldRole::ScalarDestination));
    return {};
  }

  /// With a mask of one bit, SCC is set as `s_bitcmp1_b32` sets it.
  static ScalarOp masking(ScalarSource value, ScalarSource mask) {
    if (mask.kind != ScalarSource::Kind::Constant || !std::has_single_bit(mask.constant)) return {};
    return {.kind = ScalarOp::Kind::Compare,
            .left = value,
            .right = constant_source(std::countr_zero(mask.constant)),
            .relation = Relation::HasBit};
  }

  ScalarOp compare(ScalarSource first, ScalarSource second) const {
    ScalarOp op{.kind = ScalarOp::Kind::Compare, .left = first, .right = second};
    if (mnemonic_.starts_with("s_bitcmp")) {
      op.relation = Relation::HasBit;
      op.is_negated = mnemonic_.starts_with("s_bitcmp0");
    } else {
      if (!mnemonic_.ends_with("_u32") && !mnemonic_.ends_with("_i32") && !mnemonic_.ends_with("_u64")) return {};
      const bool is_signed = mnemonic_.ends_with("_i32");
      const std::string_view name = mnemonic_.substr(mnemonic_.size() - 6, 2);
      if (name == "lt" || name == "ge") op.relation = is_signed ? Relation::SignedLess : Relation::Less;
      if (name == "gt" || name == "le") op.relation = is_signed ? Relation::SignedGreater : Relation::Greater;
      op.is_negated = name == "lg" || name == "ge" || name == "le";
    }
    if (form_.has(Trait::Sopk)) {
      op.left = source(FieldRole::ScalarDestination);
      op.right = immediate();
    }
    // The low halves do not decide it, but the cells still tell one such compare from another.
    if (mnemonic_.ends_with("64")) op.left.kind = op.right.kind = ScalarSource::Kind::Unknown;
    return op;
  }

  const Program& program_;
  const Form& form_;
  std::string_view mnemonic_;
};

bool is_decided_by_ranges(const ScalarOp& op) {
  using enum ScalarSource::Kind;
  return op.relation != Relation::HasBit && (op.left.kind == Constant || op.right.kind == Constant);
}

}  // namespace

ScalarOps::ScalarOps(const Code& code, Outcomes outcomes)
    : code_(code), by_form_(code.program().forms.size(), no_index) {
  std::vector<bool> is_read(by_form_.size());
  for (Index step = 0; step < code.size(); ++step) {
    if (!code[step].is_known() || is_read[code[step].form]) continue;
    is_read[code[step].form] = true;
    const ScalarOp op = OpReader(code.program(), code.form(step)).read(code[step].transfer);
    if (op.kind == ScalarOp::Kind::Other && op.written.none()) continue;
    by_form_[code[step].form] = ops_.size();
    ops_.push_back(op);
  }
  steps_ = StepFilter(code, [this](Index step) { return (*this)[step] != nullptr; });
  if (outcomes == Outcomes::Remembered) number_outcomes();
}

void ScalarOps::number_outcomes() {
  using Test = std::tuple<Relation, ScalarSource::Kind, Cell, std::uint32_t, Cell, std::uint32_t>;
  std::map<Test, std::vector<Index>> steps_by_test;
  for (Index step = 0; step < code_.size(); ++step) {
    const ScalarOp* const op = (*this)[step];
    if (op == nullptr || op->kind != ScalarOp::Kind::Compare || is_decided_by_ranges(*op)) continue;
    const auto is_followed = [](const RegisterAccess& each) { return first_cell_of(each.registers) != no_cell; };
    if (!std::ranges::all_of(code_.program().accesses_of(code_.form(step)), is_followed)) continue;
    steps_by_test[{op->relation, op->left.kind, op->left.cell, op->left.constant, op->right.cell, op->right.constant}]
        .push_back(step);
  }
  Cell next = first_outcome_cell;
  for (const auto& [test, steps] : steps_by_test) {
    if (steps.size() < 2 || next == no_cell) continue;
    const Cells inputs = cells_accessed(code_.program(), code_.form(steps[0]), Access::Read);
    for (ScalarOp& op : ops_) op.written[next] = (op.written & inputs).any();
    for (const Index step : steps) ops_[by_form_[code_[step].form]].outcome = next;
    ++next;
    has_outcomes_ = true;
  }
}

std::optional<ValueSet> values_that_pass(Relation relation, std::uint32_t other_side, bool is_left) {
  if (relation == Relation::HasBit) return std::nullopt;
  if (relation == Relation::Equal) return ValueSet::only(other_side);
  const std::uint32_t lowest = relation == Relation::SignedLess || relation == Relation::SignedGreater ? 1U << 31 : 0;
  const bool is_below = (relation == Relation::Less || relation == Relation::SignedLess) == is_left;
  return (is_below ? ValueSet::between(other_side, lowest - 1) : ValueSet::between(lowest, other_side)).complement();
}

}  // namespace gfxasm::flow
