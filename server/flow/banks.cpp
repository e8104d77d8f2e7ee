#include "flow/banks.h"

#include <algorithm>
#include <bit>

#include "base/strings.h"
#include "flow/solver.h"

namespace gfxasm::flow {
namespace {

constexpr int bank_size = 256;
constexpr std::int64_t mode_register_id = 1;
constexpr int mode_banks_shift = 12;

/// A dispute shows a mistake whatever other paths do, so it outranks not knowing.
bool join_bank(Bank& into, const Bank& from) {
  if (into.kind == Bank::Kind::Disputed || from.kind < into.kind) return false;
  if (from.kind > into.kind) {
    into = from;
    return true;
  }
  if (into.kind == Bank::Kind::Unknown || into.setting.bank == from.setting.bank) return false;
  into = {Bank::Kind::Disputed, into.setting, from.setting};
  return true;
}

class BankTracking {
 public:
  using State = BankState;

  explicit BankTracking(const Code& code) : code_(code) {}

  static State at_entry(const Unit& unit) {
    State state;
    state.fields.fill({.setting = {.step = unit.entry_step, .is_initial = true}});
    if (unit.kind == UnitKind::Stray) forget(state);
    return state;
  }
  static void forget(State& state) { state.fields.fill({.kind = Bank::Kind::Unknown}); }
  static void doubt(State& state, const Node& /*node*/) { forget(state); }

  static bool join(State& into, const State& from) {
    bool has_changed = false;
    for (size_t field = 0; field < into.fields.size(); ++field)
      has_changed |= join_bank(into.fields[field], from.fields[field]);
    return has_changed;
  }

  void apply(State& state, Index step) const {
    const Program& program = code_.program();
    const Form& form = code_.form(step);
    if (form.has(Trait::Sopp) && code_.mnemonic(step) == "s_set_vgpr_msb") {
      const std::optional<std::int64_t> bits = value_in(program, form, FieldRole::Immediate);
      return bits ? set(state, *bits, 0xff, step) : forget(state);
    }
    if (writes_mode(program, form)) write_mode(state, step);
  }

 private:
  static void set(State& state, std::int64_t bits, int mask, Index step) {
    for (Bank& bank : state.fields) {
      const int kept = bank.setting.bank & ~mask & 3;
      if ((mask & 3) == 3 || ((mask & 3) != 0 && bank.kind == Bank::Kind::Known)) {
        bank = {.setting = {kept | static_cast<int>(bits & mask & 3), step}};
      } else if ((mask & 3) != 0) {
        bank = {.kind = Bank::Kind::Unknown};
      }
      bits >>= 2;
      mask >>= 2;
    }
  }

  /// MODE has the destination's field lowest, and `s_set_vgpr_msb` has it highest.
  static int fields_in_mode(std::uint64_t mode) {
    return std::rotr(static_cast<std::uint8_t>(mode >> mode_banks_shift), 2);
  }

  void write_mode(State& state, Index step) const {
    const Program& program = code_.program();
    const std::optional<std::int64_t> value = value_in(program, code_.form(step), FieldRole::Literal);
    if (!value) return forget(state);
    // gfx1250 loads all four fields whichever bits the instruction names (LLVM 22, `setreg-vgpr-msb-fixup`).
    if (program.target.chip->name != "gfx1251") return set(state, fields_in_mode(*value), 0xff, step);
    const std::int64_t field = value_in(program, code_.form(step), FieldRole::Immediate).value_or(0);
    const int offset = (field >> 6) & 31;
    const std::uint64_t mask = ((std::uint64_t{2} << ((field >> 11) & 31)) - 1) << offset;
    set(state, fields_in_mode(static_cast<std::uint64_t>(*value) << offset), fields_in_mode(mask), step);
  }

  const Code& code_;
};

bool is_disputed(const BankState& state) {
  return std::ranges::count(state.fields, Bank::Kind::Disputed, &Bank::kind) > 0;
}

/// True if `access` is the operand that `v_fmamk_f32` and its kin add to their product.
bool is_addend_after_constant(const Program& program, const Form& form, const RegisterAccess& access) {
  if (!form.has(Trait::Dual)) return contains(program.mnemonic_of(form), "_fmamk_");
  const std::string_view opcode = program.string(form.opcode);
  const size_t middle = opcode.find("_X_");
  // Each half has one first source, which comes just before its second.
  const std::span<const RegisterAccess> all = program.accesses_of(form);
  const auto first = std::ranges::find(all, FieldRole::Source1, &RegisterAccess::role);
  const bool is_only = std::ranges::count(all, FieldRole::Source1, &RegisterAccess::role) == 1;
  const bool is_in_first_half = is_only ? !opcode.starts_with("V_DUAL_MOV_")
                                        : first->operand == access.operand && first->registers == access.registers;
  return contains(is_in_first_half ? opcode.substr(0, middle) : opcode.substr(middle), "FMAMK");
}

/// `v_fmac_f32` and its kin add to their destination.
bool is_accumulator(const Program& program, const Form& form, const RegisterAccess& access) {
  if (!contains(program.string(form.opcode), "FMAC") && !contains(program.string(form.opcode), "DOT2ACC")) return false;
  return std::ranges::any_of(program.accesses_of(form), [&](const RegisterAccess& each) {
    return each.role == FieldRole::Destination && each.operand == access.operand && each.registers == access.registers;
  });
}

}  // namespace

std::optional<int> BankState::byte() const {
  int bits = 0;
  for (size_t field = 0; field < fields.size(); ++field) {
    if (fields[field].kind != Bank::Kind::Known) return std::nullopt;
    bits |= fields[field].setting.bank << (2 * field);
  }
  return bits;
}

Register in_bank(Register named, int bank) {
  named.first += bank * bank_size;
  return named;
}

std::optional<BankField> bank_field_of(const Program& program, const Form& form, const RegisterAccess& access) {
  if (access.registers.file != RegisterFile::Vgpr || program.mnemonic_of(form).starts_with("v_wmma_ld_scale"))
    return std::nullopt;
  switch (access.role) {
    case FieldRole::Destination:
    case FieldRole::Kept:
    case FieldRole::SparseAccumulator: return BankField::Destination;
    case FieldRole::Source0:
    case FieldRole::Address: return BankField::Source0;
    case FieldRole::Source1:
      return is_addend_after_constant(program, form, access) ? BankField::Source2 : BankField::Source1;
    case FieldRole::Source2: return is_accumulator(program, form, access) ? BankField::Destination : BankField::Source2;
    case FieldRole::Data: return form.has(Trait::Buffer) ? BankField::Destination : BankField::Source1;
    case FieldRole::SecondData: return BankField::Source2;
    default: return std::nullopt;
  }
}

std::optional<Register> physical_register(const Program& program, const Form& form, const RegisterAccess& access,
                                          const BankState& banks) {
  const std::optional<BankField> field = bank_field_of(program, form, access);
  const std::optional<int> bank = field ? banks[*field].value() : 0;
  return bank ? std::optional(in_bank(access.registers, *bank)) : std::nullopt;
}

bool writes_mode(const Program& program, const Form& form) {
  return form.has(Trait::Sopk) && program.mnemonic_of(form).starts_with("s_setreg") &&
         (value_in(program, form, FieldRole::Immediate).value_or(0) & 63) == mode_register_id;
}

Banks::Banks(Flow& flow) {
  if (!has_banks(flow.program().target)) return;
  const Code& code = flow.code();
  BankTracking tracking(code);
  std::vector<std::optional<BankState>> joined(code.size());
  flow.on_feasible_paths([&](const Graph& graph) {
    // A step that this graph does not reach keeps what the graph before it said.
    std::vector<bool> is_seen(code.size());
    Solution(code, graph, tracking).run_all([&](Index, Index step, const BankState& state) {
      if (is_seen[step]) BankTracking::join(*joined[step], state);
      if (!is_seen[step]) joined[step] = state;
      is_seen[step] = true;
    });
    std::vector<Index> disputed;
    for (Index step = 0; step < code.size(); ++step) {
      if (!joined[step] || !is_disputed(*joined[step])) continue;
      if (is_seen[step]) disputed.push_back(step);
      if (!is_seen[step]) joined[step].reset();
    }
    return disputed;
  });
  BankTracking::forget(states_[0]);
  by_step_.resize(code.size());
  for (Index step = 0; step < code.size(); ++step) {
    if (!joined[step]) continue;
    if (*joined[step] != states_.back()) states_.push_back(*joined[step]);
    by_step_[step] = states_.size() - 1;
  }
}

}  // namespace gfxasm::flow
