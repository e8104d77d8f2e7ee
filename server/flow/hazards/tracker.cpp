#include "flow/hazards/tracker.h"

#include <algorithm>
#include <array>

#include "flow/hazards/vcc_place.h"

namespace gfxasm::flow::hazards {
namespace {

using isa::HazardLevel;
using isa::HazardLink;
using Stage = Pending::Stage;

/// More go unchecked, so that no code can make a step slow. Every pair of SGPRs can be pending for two rows at once.
constexpr size_t most_pending = 256;

/// Finds one of a list by its row and register, so that joining two long lists takes no quadratic time.
class PendingIndex {
 public:
  explicit PendingIndex(std::vector<Pending>& list) : list_(list) {
    for (size_t index = 0; index < list.size(); ++index)
      next_[index] = std::exchange(firsts_[bucket_of(list[index])], index + 1);
  }

  template <typename Test>
  Pending* find(const Pending& like, Test&& test) const {
    for (size_t place = firsts_[bucket_of(like)]; place != 0; place = next_[place - 1]) {
      if (test(list_[place - 1])) return &list_[place - 1];
    }
    return nullptr;
  }

 private:
  static size_t bucket_of(const Pending& pending) {
    return (pending.row * 101U + pending.registers.first) % most_pending;
  }

  std::vector<Pending>& list_;
  /// Places count from 1, and 0 ends a chain.
  std::array<std::uint16_t, most_pending> firsts_{};
  std::array<std::uint16_t, most_pending> next_{};
};

bool covers(Register outer, Register inner) {
  return outer.file == inner.file && outer.first <= inner.first &&
         inner.first + inner.count <= outer.first + outer.count &&
         (outer.half == RegisterHalf::Whole || outer.half == inner.half);
}

Register widened_to_pairs(Register registers) {
  const int end = (registers.first + registers.count + 1) & ~1;
  registers.first &= ~1;
  registers.count = end - registers.first;
  return registers;
}

Register with_vcc_as_sgprs(Register registers, int vcc_sgpr) {
  if (registers.file != RegisterFile::Vcc) return registers;
  registers.file = RegisterFile::Sgpr;
  registers.first += vcc_sgpr;
  return registers;
}

bool compares_forms(HazardLink link) {
  return link == HazardLink::SameMnemonic || link == HazardLink::OtherMnemonic || link == HazardLink::SameHwreg;
}

bool are_forms_linked(const Code& code, HazardLink link, Index first, Index second) {
  if (link == HazardLink::SameHwreg) {
    const std::optional<HwregField> one = hwreg_field_of(code.program(), code.form(first));
    const std::optional<HwregField> other = hwreg_field_of(code.program(), code.form(second));
    return one && other && one->id == other->id;
  }
  return (code.mnemonic(first) == code.mnemonic(second)) == (link == HazardLink::SameMnemonic);
}

bool are_registers_linked(HazardLink link, Register first, Register second, int vcc_sgpr) {
  if (link == HazardLink::VccAlias) {
    return vcc_sgpr >= 0 && first.file != second.file &&
           with_vcc_as_sgprs(first, vcc_sgpr).overlaps(with_vcc_as_sgprs(second, vcc_sgpr));
  }
  if (link == HazardLink::SameRange) return first == second;
  return first.overlaps(second) && (link != HazardLink::OtherRange || first != second);
}

}  // namespace

Tracker::State Tracker::at_entry(const Unit& unit) const {
  State state;
  if (unit.kind == UnitKind::Function || unit.kind == UnitKind::Stray) state.unseen = longest_hazard;
  if (unit.descriptor != no_index)
    state.vcc_sgpr = vcc_sgpr_of(code_.program(), code_.program().descriptors[unit.descriptor]);
  return state;
}

void Tracker::forget(State& state) {
  state = {.unseen = longest_hazard, .vcc_sgpr = state.vcc_sgpr};
}

void Tracker::doubt(State& state, const Node& /*node*/) {
  state.pending.clear();
  state.unseen = longest_hazard;
}

bool Tracker::join(State& into, const State& from) const {
  bool has_changed = from.unseen > into.unseen || (from.is_expert_mode && !into.is_expert_mode);
  into.unseen = std::max(into.unseen, from.unseen);
  into.is_expert_mode |= from.is_expert_mode;
  PendingIndex index(into.pending);
  for (const Pending& pending : from.pending) {
    Pending* const same = index.find(pending, [&](const Pending& each) {
      return is_same(each, pending) && each.unless_elapsed == pending.unless_elapsed;
    });
    if (same == nullptr ? into.pending.size() >= most_pending : same->elapsed <= pending.elapsed) continue;
    (same == nullptr ? into.pending.emplace_back() : *same) = pending;
    has_changed = true;
  }
  return has_changed;
}

void Tracker::apply(State& state, Index step) {
  if (flow_.has_unknown_registers(step)) state.unseen = longest_hazard + 1;
  if (nops_ == Nops::Ignored && nop_wait_states(code_.program(), code_.form(step))) return;
  state.unseen = std::max(state.unseen - 1, 0);
  load(step);
  const size_t known = breaches_.size();
  check(state, step);
  if (nops_ == Nops::Count && breaches_.size() > known) assume_cured(state, std::span(breaches_).subspan(known));
  find_fresh(state, step);
  size_t kept = 0;
  for (Pending& pending : state.pending) {
    if (survives(pending, step)) state.pending[kept++] = pending;
  }
  state.pending.resize(kept);
  for (const Pending& pending : fresh_) {
    if (state.pending.size() < most_pending) state.pending.push_back(pending);
  }
  follow_mode(state, step);
}

void Tracker::load(Index step) {
  const Index form = code_[step].form;
  profile_ = &table_.profile_of(form);
  accesses_ = flow_.accesses(step);
  access_terms_ = table_.terms_of(form);
  has_named_registers_ = accesses_.data() == code_.program().accesses_of(code_.form(step)).data();
  if (has_named_registers_) return;
  translated_terms_.clear();
  for (const RegisterAccess& access : accesses_) translated_terms_.push_back(table_.terms_of(form, access));
  access_terms_ = translated_terms_;
}

void Tracker::check(const State& state, Index step) {
  for (const Pending& pending : state.pending) {
    if (pending.stage != Stage::AwaitsSecond || !profile_->effects[pending.row].is_second) continue;
    if (const std::optional<RegisterAccess> access = clash(state, pending, step)) {
      breaches_.push_back({&hazard_of(pending), step, pending.step, pending.before_step, *access, pending.access,
                           pending.elapsed, level_of(pending)});
    }
  }
}

std::optional<RegisterAccess> Tracker::clash(const State& state, const Pending& pending, Index step) {
  const TableRow& row = table_.row(pending.row);
  const HazardLink link = row.hazard->link;
  if (compares_forms(link) && !are_forms_linked(code_, link, pending.step, step)) return std::nullopt;
  if (row.second.empty()) return RegisterAccess{};
  if (link == HazardLink::Both && !reads_apart(pending.before_registers, pending.registers)) return std::nullopt;
  for (size_t index = 0; index < accesses_.size(); ++index) {
    if (are_registers_linked(link, pending.registers, accesses_[index].registers, state.vcc_sgpr) &&
        row.second.matches(access_terms_[index])) {
      return accesses_[index];
    }
  }
  return std::nullopt;
}

/// True if some source has `registers` and not `others`.
bool Tracker::reads_apart(Register registers, Register others) const {
  return std::ranges::any_of(accesses_, [&](const RegisterAccess& access) {
    return access.access == Access::Read && access.registers.overlaps(registers) && !access.registers.overlaps(others);
  });
}

/// The user may well leave an info alone, so its cure is no reason to keep quiet about a warning.
void Tracker::assume_cured(State& state, std::span<const Breach> breaches) const {
  const HazardLevel level = std::ranges::min(breaches, {}, &Breach::level).level;
  Remedy remedy;
  for (const Breach& breach : breaches) {
    if (breach.level == level) remedy.add(breach);
  }
  for (Pending& pending : state.pending) {
    const isa::Hazard& hazard = hazard_of(pending);
    if (pending.stage != Stage::AwaitsSecond || level_of(pending) < level || remedy[hazard.cure] == 0) continue;
    const bool is_counted = hazard.cure == isa::Cure::SNop || hazard.cure == isa::Cure::VNop;
    pending.elapsed = is_counted ? pending.elapsed + remedy[hazard.cure] : hazard.needed;
  }
}

/// One instruction may be both `before` and `first`, as when it reads an SGPR and then writes it.
void Tracker::find_fresh(const State& state, Index step) {
  begin_plain(step);
  bool continues_any = false;
  for (const std::uint8_t index : profile_->may_start) {
    const TableRow& row = table_.row(index);
    if (row.hazard->needs_expert_mode && !state.is_expert_mode) continue;
    if (row.hazard->before.instructions.empty()) {
      begin({.step = step, .row = index}, row.first);
      continue;
    }
    const Stage stage = row.hazard->through.empty() ? Stage::AwaitsFirst : Stage::AwaitsThrough;
    if (profile_->effects[index].is_before) begin({.step = step, .row = index, .stage = stage}, row.before);
    continues_any |= profile_->effects[index].is_first;
  }
  if (!continues_any) return;
  for (size_t index = fresh_.size(); index-- > 0;) continue_from(Pending(fresh_[index]), step);
  for (const Pending& pending : state.pending) continue_from(pending, step);
}

void Tracker::begin_plain(Index step) {
  std::optional<std::vector<Pending>>& known = plain_starts_[code_[step].form];
  if (has_named_registers_ && known) {
    fresh_ = *known;
    for (Pending& pending : fresh_) pending.step = step;
    return;
  }
  fresh_.clear();
  for (const std::uint8_t index : profile_->starts) begin({.step = step, .row = index}, table_.row(index).first);
  if (has_named_registers_) known = fresh_;
}

void Tracker::begin(Pending pending, const Choice& registers) {
  if (registers.empty()) add_fresh(pending);
  const bool marks_pairs = pending.stage == Stage::AwaitsFirst && hazard_of(pending).link == HazardLink::Pairs;
  for (size_t index = 0; index < accesses_.size(); ++index) {
    if (!registers.matches(access_terms_[index]) || accesses_[index].registers.file == RegisterFile::Null) continue;
    pending.registers = marks_pairs ? widened_to_pairs(accesses_[index].registers) : accesses_[index].registers;
    pending.access = accesses_[index].access;
    add_fresh(pending);
  }
}

void Tracker::add_fresh(const Pending& pending) {
  if (!is_renewed(pending)) fresh_.push_back(pending);
}

bool Tracker::is_renewed(const Pending& pending) const {
  return std::ranges::any_of(fresh_, [&](const Pending& each) { return is_same(each, pending); });
}

void Tracker::continue_from(const Pending& before, Index step) {
  if (before.stage != Stage::AwaitsFirst || !profile_->effects[before.row].is_first) return;
  const TableRow& row = table_.row(before.row);
  Pending pending{.step = step, .before_step = before.step, .registers = before.registers, .row = before.row};
  pending.is_doubtful = before.is_doubtful;
  if (row.first.empty()) add_fresh(pending);
  const bool is_apart = row.hazard->link == HazardLink::Both;
  if (is_apart) pending.before_registers = before.registers;
  for (size_t index = 0; index < accesses_.size(); ++index) {
    const RegisterAccess& access = accesses_[index];
    if (access.registers.overlaps(before.registers) == is_apart || !row.first.matches(access_terms_[index])) continue;
    pending.registers = access.registers;
    pending.access = access.access;
    add_fresh(pending);
  }
}

bool Tracker::survives(Pending& pending, Index step) const {
  const isa::Hazard& hazard = hazard_of(pending);
  const Effect& effect = profile_->effects[pending.row];
  if (pending.stage == Stage::AwaitsSecond) {
    if (effect.ends || effect.waits_for <= pending.elapsed || pending.elapsed + effect.weight >= hazard.needed)
      return false;
    pending.elapsed += effect.weight;
    if (effect.counts_for_unless && ++pending.unless_elapsed >= hazard.unless_count) return false;
  } else {
    if (effect.ends_before || (hazard.within != 0 && pending.elapsed + effect.weight >= hazard.within)) return false;
    if (hazard.within != 0) pending.elapsed += effect.weight;
    if (effect.is_through) pending.stage = Stage::AwaitsFirst;
  }
  pending.is_doubtful |= effect.casts_doubt;
  if ((effect.is_first || effect.is_before) && is_renewed(pending)) return false;
  return nops_ == Nops::Ignored || survives_writes(pending, step);
}

/// LLVM pads for a result even if it has been overwritten, while no manual says that the new value is at risk, and
/// AMD's own kernels restore EXEC that way. Of several matrix instructions that write a register, LLVM heeds the last.
bool Tracker::survives_writes(Pending& pending, Index step) const {
  const bool is_armed = pending.stage == Stage::AwaitsSecond;
  const bool is_result = pending.access == Access::Write;
  if (!is_result && (is_armed || hazard_of(pending).link != HazardLink::Once)) return true;
  for (const RegisterAccess& access : accesses_) {
    if (access.access != Access::Write) continue;
    if (access.registers.overlaps(pending.before_registers)) return false;
    if (!access.registers.overlaps(pending.registers)) continue;
    if (!is_armed || (code_.form(step).has(Trait::Mai) && code_.form(pending.step).has(Trait::Mai))) return false;
    if (!covers(access.registers, pending.registers)) continue;
    if (pending.registers.file == RegisterFile::Exec) return false;
    pending.is_doubtful = true;
  }
  return true;
}

/// Expert scheduling mode is the value 2 in the low two bits of SCHED_MODE.
void Tracker::follow_mode(State& state, Index step) const {
  constexpr int sched_mode = 26;
  const Form& form = code_.form(step);
  const std::optional<HwregField> field = hwreg_field_of(code_.program(), form);
  if (!field || field->id != sched_mode || field->offset > 1 || !code_.mnemonic(step).starts_with("s_setreg")) return;
  state.is_expert_mode = field->offset == 0 && field->size > 1 &&
                         (value_in(code_.program(), form, FieldRole::Literal).value_or(0) & 3) == 2;
  if (!state.is_expert_mode)
    std::erase_if(state.pending, [&](const Pending& pending) { return hazard_of(pending).needs_expert_mode; });
}

HazardLevel Tracker::level_of(const Pending& pending) const {
  return std::max(hazard_of(pending).level, pending.is_doubtful ? HazardLevel::Info : HazardLevel::Warning);
}

/// True if the same instructions would complete both, with the same result.
bool Tracker::is_same(const Pending& one, const Pending& other) const {
  return one.row == other.row && one.stage == other.stage && one.is_doubtful == other.is_doubtful &&
         one.registers == other.registers && one.before_registers == other.before_registers &&
         (!compares_forms(hazard_of(one).link) || code_[one.step].form == code_[other.step].form);
}

}  // namespace gfxasm::flow::hazards
