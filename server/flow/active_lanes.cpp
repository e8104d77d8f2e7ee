// Follows copies of a full EXEC through the scalar registers, since that is how code gets its lanes back.
#include "flow/active_lanes.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "flow/solver.h"

namespace gfxasm::flow {
namespace {

/// What one 32-bit register is known to hold: every lane in use of the wave's low half, of its high half, or all ones.
using Coverage = std::uint8_t;
constexpr Coverage covers_low = 1;
constexpr Coverage covers_high = 2;
constexpr Coverage all_ones = 7;

constexpr int vcc_slot = 106;
constexpr int exec_slot = 108;
constexpr int no_slot = 110;

int mask_slot_of(Register registers, int part) {
  const int number = registers.first + part;
  if (registers.file == RegisterFile::Sgpr && number < vcc_slot) return number;
  if (registers.file == RegisterFile::Vcc) return vcc_slot + number;
  return registers.file == RegisterFile::Exec ? exec_slot + number : no_slot;
}

bool has_exec_access(const Program& program, const Form& form, Access kind, std::optional<FieldRole> role = {}) {
  return std::ranges::any_of(program.accesses_of(form), [&](const RegisterAccess& access) {
    return access.registers.file == RegisterFile::Exec && access.access == kind && (!role || access.role == role);
  });
}

bool may_turn_on_lanes(const Program& program, const Form& form) {
  if (!has_exec_access(program, form, Access::Write)) return false;
  const std::string_view name = program.mnemonic_of(form);
  const auto reads_exec = [&](FieldRole role) { return has_exec_access(program, form, Access::Read, role); };
  if (name.starts_with("v_cmp") || name.starts_with("s_and_saveexec") || name.starts_with("s_andn1_") ||
      name.starts_with("s_and_not0_")) {
    return false;
  }
  if (name.starts_with("s_and_b")) return !reads_exec(FieldRole::Source0) && !reads_exec(FieldRole::Source1);
  return !(name.starts_with("s_andn2_b") || name.starts_with("s_and_not1_b")) || !reads_exec(FieldRole::Source0);
}

class FullMasks {
 public:
  using State = std::array<Coverage, no_slot + 1>;

  explicit FullMasks(const Code& code) : code_(code), program_(code.program()) {
    kinds_.reserve(program_.forms.size());
    for (const Form& form : program_.forms) kinds_.push_back(kind_of(form));
  }

  bool is_full(const State& state) const {
    return (state[exec_slot] & covers_low) != 0 &&
           (program_.target.wave_size == 32 || (state[exec_slot + 1] & covers_high) != 0);
  }

  static State at_entry(const Unit& unit) {
    State state{};
    if (unit.kind == UnitKind::Stray) return state;
    state[exec_slot] = covers_low;
    state[exec_slot + 1] = covers_high;
    return state;
  }

  static void forget(State& state) { state = {}; }

  static bool join(State& into, const State& from) {
    const State before = into;
    for (size_t slot = 0; slot < into.size(); ++slot) into[slot] &= from[slot];
    return into != before;
  }

  void apply(State& state, Index step) const {
    const Kind kind = kinds_[code_[step].form];
    if (kind == Kind::NoScalarWrite) return;
    const Form& form = code_.form(step);
    if (form.has(Trait::Indexed)) return forget(state);
    const State before = state;
    bool writes_exec = false;
    for (const RegisterAccess& access : program_.accesses_of(form)) {
      if (access.access != Access::Write) continue;
      writes_exec |= access.registers.file == RegisterFile::Exec;
      for (int part = 0; part < access.registers.count; ++part)
        state[mask_slot_of(access.registers, part)] = result(before, form, kind, access, part);
    }
    state[no_slot] = 0;
    if (writes_exec && may_exceed_launch(state, form, kind)) {
      std::ranges::replace_if(state, [](Coverage each) { return each != all_ones; }, Coverage{0});
    }
  }

 private:
  enum class Kind : std::uint8_t { NoScalarWrite, Other, MoveOrUnion, SaveExec, SaveExecAndUnite, AddsLanes };

  Kind kind_of(const Form& form) const {
    const auto is_scalar_write = [](const RegisterAccess& access) {
      return access.access == Access::Write && mask_slot_of(access.registers, 0) != no_slot;
    };
    if (std::ranges::none_of(program_.accesses_of(form), is_scalar_write)) return Kind::NoScalarWrite;
    const std::string_view name = program_.mnemonic_of(form);
    if (name.starts_with("s_mov_b") || name.starts_with("s_or_b")) return Kind::MoveOrUnion;
    if (name.starts_with("s_or_saveexec")) return Kind::SaveExecAndUnite;
    if (contains(name, "_saveexec")) return Kind::SaveExec;
    return name.starts_with("s_wqm") || name.starts_with("s_not") ? Kind::AddsLanes : Kind::Other;
  }

  /// A wave may start with fewer lanes than it has. Once others have run, the mask that it started with is not full.
  bool may_exceed_launch(const State& after, const Form& form, Kind kind) const {
    return kind == Kind::AddsLanes || after[exec_slot] == all_ones || after[exec_slot + 1] == all_ones ||
           (kind == Kind::MoveOrUnion && value_in(program_, form, FieldRole::Source0).value_or(0) != 0);
  }

  Coverage union_of_sources(const State& state, const Form& form, int part) const {
    Coverage coverage = 0;
    for (const RegisterAccess& access : program_.accesses_of(form)) {
      if (access.role == FieldRole::Source0 || access.role == FieldRole::Source1)
        coverage |= state[mask_slot_of(access.registers, part)];
    }
    for (const FieldValue& source : program_.values_of(form)) {
      if (static_cast<std::int32_t>(source.value >> (32 * part)) == -1) coverage = all_ones;
    }
    return coverage;
  }

  Coverage result(const State& before, const Form& form, Kind kind, const RegisterAccess& written, int part) const {
    const bool is_named = written.role != FieldRole::None;
    if (kind == Kind::MoveOrUnion && is_named) return union_of_sources(before, form, part);
    if (kind != Kind::SaveExec && kind != Kind::SaveExecAndUnite) return 0;
    if (is_named) return before[exec_slot + part];
    if (kind == Kind::SaveExec || written.registers.file != RegisterFile::Exec) return 0;
    return before[exec_slot + part] | union_of_sources(before, form, part);
  }

  const Code& code_;
  const Program& program_;
  std::vector<Kind> kinds_;
};

}  // namespace

ActiveLanes::ActiveLanes(Flow& flow) : code_(flow.code()), may_lack_lanes_(code_.size()) {
  const Program& program = flow.program();
  grows_by_form_.reserve(program.forms.size());
  for (const Form& form : program.forms) grows_by_form_.push_back(may_turn_on_lanes(program, form));
  // A jump that we cannot follow may land anywhere, with any mask.
  if (std::ranges::count(flow.graph().nodes(), Exit::Lost, &Node::exit) > 0) may_lack_lanes_.flip();
  FullMasks masks(code_);
  Solution(code_, flow.graph(), masks).run_all([&](Index, Index step, const FullMasks::State& state) {
    if (!masks.is_full(state)) may_lack_lanes_[step] = true;
  });
}

}  // namespace gfxasm::flow
