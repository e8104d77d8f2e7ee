#include "flow/waits/in_flight.h"

#include <tuple>

#include "base/strings.h"

namespace gfxasm::flow::waits {
namespace {

constexpr std::uint16_t all_counters = (1U << counter_count) - 1;
/// Code that never waits, or stores on many branches, would make each step slower than the last. Past these, an
/// operation is counted and not remembered; the lower is for one that holds no register.
constexpr size_t most_pending = 512;
constexpr size_t most_pending_for_bare = 192;

std::uint16_t bit_of(isa::Counter counter) {
  return 1U << static_cast<unsigned>(counter);
}

bool comes_before(const Pending& left, const Pending& right) {
  if (left.step != right.step) return left.step < right.step;
  const auto key = [](const Pending& each) {
    return std::tie(each.queue, each.is_earlier_round, each.registers.file, each.registers.first, each.registers.count,
                    each.claimant);
  };
  return key(left) < key(right);
}

/// True if `into` changed.
bool take_lower_counts(Pending& into, const Pending& from) {
  const bool changes = from.count < into.count || from.claimed_count < into.claimed_count;
  into.count = std::min(into.count, from.count);
  into.claimed_count = std::min(into.claimed_count, from.claimed_count);
  return changes;
}

}  // namespace

Tracker::Tracker(Flow& flow, const Graph& graph)
    : flow_(flow),
      code_(flow.code()),
      graph_(graph),
      operations_(flow.shared<Operations>()),
      quiet_(flow.shared<QuietStretches>()),
      reaches_endpgm_(graph.units().size()) {
  for (const Node& node : graph.nodes()) {
    if (node.exit == Exit::Ends && code_.mnemonic(node.last_step()) == "s_endpgm") reaches_endpgm_[node.unit] = true;
  }
}

void Tracker::apply(State& state, Index step) const {
  arrive(state, step);
  issue(state, step);
}

void Tracker::forget(State& state) {
  state.pending.clear();
  state.footprint = {};
  state.unknown_counters = all_counters;
  state.may_lds_hold_data = true;
}

bool Tracker::join(State& into, const State& from) {
  bool has_changed = (from.unknown_counters & ~into.unknown_counters) != 0 ||
                     (from.is_replaying && !into.is_replaying) || (from.may_lds_hold_data && !into.may_lds_hold_data);
  into.unknown_counters |= from.unknown_counters;
  into.is_replaying |= from.is_replaying;
  into.may_lds_hold_data |= from.may_lds_hold_data;
  into.footprint.add(from.footprint);
  const size_t size = into.pending.size();
  size_t at = 0;
  for (const Pending& pending : from.pending) {
    while (at < size && comes_before(into.pending[at], pending)) ++at;
    if (at < size && !comes_before(pending, into.pending[at])) {
      has_changed |= take_lower_counts(into.pending[at], pending);
    } else {
      into.pending.push_back(pending);
    }
  }
  std::ranges::inplace_merge(into.pending, into.pending.begin() + static_cast<std::ptrdiff_t>(size), comes_before);
  return has_changed || into.pending.size() != size;
}

InFlight Tracker::at_entry(const Unit& unit) const {
  // Code with no label that runs to `s_endpgm` is a kernel in all but name.
  const bool starts_wave = unit.kind == UnitKind::Kernel ||
                           (unit.kind == UnitKind::Fragment && reaches_endpgm_[&unit - graph_.units().data()]);
  return {.unknown_counters = starts_wave ? std::uint16_t{0} : all_counters,
          .may_lds_hold_data = unit.kind != UnitKind::Kernel};
}

void Tracker::put_in_order(State& state) {
  std::ranges::sort(state.pending, comes_before);
  size_t kept = 0;
  for (const Pending& pending : state.pending) {
    if (kept > 0 && !comes_before(state.pending[kept - 1], pending)) {
      take_lower_counts(state.pending[kept - 1], pending);
    } else {
      state.pending[kept++] = pending;
    }
  }
  state.pending.resize(kept);
}

void Tracker::wait(State& state, const Counts& counts) const {
  for (const isa::Wait wait : counts.waits()) {
    if (wait.count == 0) state.unknown_counters &= ~bit_of(wait.counter);
  }
  // What is complete has read its sources too.
  Index completed = no_index;
  state.footprint = {};
  size_t kept = 0;
  for (const Pending& pending : state.pending) {
    if (completes(counts, pending) || (holds_sources(pending.queue) && pending.step == completed)) {
      if (!holds_sources(pending.queue)) completed = pending.step;
      if (operations_[pending.step].fills_lds) state.may_lds_hold_data = true;
    } else {
      state.footprint.add(pending.registers);
      state.pending[kept++] = pending;
    }
  }
  state.pending.resize(kept);
}

void Tracker::arrive(State& state, Index step) const {
  if (operations_.is_inert(step)) return;
  const Operation& operation = operations_[step];
  if (!operation.waits.empty()) wait(state, operation.waits);
  if (operation.settles_scc)
    std::erase_if(state.pending, [](const Pending& pending) { return pending.registers.file == RegisterFile::Scc; });
  if (state.is_replaying) await_translations(state, step);
}

/// What the hardware waits for by itself.
void Tracker::await_translations(State& state, Index step) const {
  const Operation& operation = operations_[step];
  // Scalar and vector addresses are never in translation together.
  const Queue own = operation.queues.empty() ? Queue::Scalar : operation.queues.back();
  if (operation.drains_translations || is_translation(own))
    std::erase_if(state.pending, [&](const Pending& each) { return is_translation(each.queue) && each.queue != own; });
  if (own != Queue::VectorAddress) return;
  // A load that overwrites the source of an earlier access waits for that one's translation, as LLVM 22 has it.
  Counts counts;
  for (const Pending& pending : state.pending) {
    if (pending.queue == own && clash_of(pending, step, flow_.accesses(step)) != nullptr)
      counts.lower(isa::Counter::X, pending.count);
  }
  wait(state, counts);
}

void Tracker::issue(State& state, Index step) const {
  // A function may have other callers, with other things in flight.
  if (is_call(code_[step].transfer)) state.unknown_counters = all_counters;
  if (operations_.is_inert(step)) return;
  const Operation& operation = operations_[step];
  for (const Queue queue : operation.queues) {
    if (state.is_replaying || !is_translation(queue)) join_queue(state, step, queue);
  }
  for (const isa::Counter counter : operation.doubtful_counters) state.unknown_counters |= bit_of(counter);
  if (operation.writes_lds || operation.is_barrier || code_.form(step).has(Trait::Flat)) state.may_lds_hold_data = true;
  if (operation.replay != Replay::Unchanged) state.is_replaying = operation.replay == Replay::On;
}

void Tracker::join_queue(State& state, Index step, Queue queue) const {
  const int limit = operations_.limit_of(queue);
  const int growth = completes_in_order(queue) ? 1 : 0;
  size_t kept = 0;
  for (Pending& pending : state.pending) {
    if (pending.queue == queue) {
      pending.count += growth;
      if (pending.count >= limit && operations_[pending.step].fills_lds) state.may_lds_hold_data = true;
      if (pending.count >= limit) continue;
      if (pending.step == step && !pending.is_claimed()) {
        // This round holds the same registers for longer. Only a copy to LDS may have gone to another place.
        if (pending.is_earlier_round || holds_sources(queue) || !operations_[step].fills_lds) continue;
        pending.is_earlier_round = true;
      }
    }
    state.pending[kept++] = pending;
  }
  state.pending.resize(kept);

  std::vector<Register> held = operations_.held_by(step, queue);
  if (kept >= (held.empty() ? most_pending_for_bare : most_pending)) {
    state.unknown_counters |= bit_of(operations_.counter_of(queue));
    state.may_lds_hold_data = true;
    return;
  }
  if (held.empty()) held.emplace_back();
  for (const Register registers : held) {
    state.footprint.add(registers);
    const Pending pending{.step = step, .registers = registers, .queue = queue};
    const auto place = std::ranges::lower_bound(state.pending, pending, comes_before);
    if (place == state.pending.end() || comes_before(pending, *place)) state.pending.insert(place, pending);
  }
}

const RegisterAccess* Tracker::worst_clash(const Pending& pending, Index step,
                                           std::span<const RegisterAccess> accesses) const {
  const bool is_memory = !operations_[step].queues.empty();
  Register whole = pending.registers;
  whole.half = RegisterHalf::Whole;
  const RegisterAccess* write = nullptr;
  for (const RegisterAccess& access : accesses) {
    if (!whole.overlaps(access.registers)) continue;
    if (access.access == Access::Write) {
      write = &access;
    } else if (!holds_sources(pending.queue) && !(is_memory && access.role == FieldRole::Kept) &&
               !stores_other_half(pending, step, access)) {
      return &access;
    }
  }
  if (write == nullptr || holds_sources(pending.queue)) return write;
  // Memory writes one half of a register without touching the other, so such a pair needs no order before gfx12.
  const bool is_other_half = is_memory && !pending.registers.overlaps(write->registers) &&
                             code_.program().target.generation() < isa::Generation::Gfx12;
  return is_other_half || lands_after(pending, step) ? nullptr : write;
}

bool Tracker::lands_after(const Pending& pending, Index step) const {
  WriteOrder earlier = operations_[pending.step].write_order;
  if (code_.form(pending.step).has(Trait::Flat) && earlier == WriteOrder::None)
    earlier = pending.queue == Queue::Lds || pending.queue == Queue::FlatLds ? WriteOrder::Lds : WriteOrder::Memory;
  return earlier != WriteOrder::None && earlier == operations_[step].write_order;
}

bool Tracker::stores_other_half(const Pending& pending, Index step, const RegisterAccess& access) const {
  if (pending.registers.half == RegisterHalf::Whole || access.role != FieldRole::Data) return false;
  const std::string_view mnemonic = code_.mnemonic(step);
  if (contains(mnemonic, "d16_hi")) return pending.registers.half == RegisterHalf::Low;
  return pending.registers.half == RegisterHalf::High && (mnemonic.ends_with("_b8") || mnemonic.ends_with("_b16") ||
                                                          mnemonic.ends_with("_byte") || mnemonic.ends_with("_short"));
}

}  // namespace gfxasm::flow::waits
