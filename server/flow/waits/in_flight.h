// The operations that may be in flight at one place, and how each instruction changes that. The analyses of waits all
// build on it.
#pragma once

#include "flow/waits/quiet_stretches.h"

namespace gfxasm::flow::waits {

/// One operation in one queue, with one stretch of the registers that it holds there, if it holds any.
struct Pending {
  Index step = 0;
  /// An analysis may ask what a wait at some step is good for. It then leaves what that wait would complete in flight,
  /// as a claim of that step, and sees whether anything touches it.
  Index claimant = no_index;
  Register registers;
  Queue queue = Queue::VectorLoad;
  /// The weakest count that completes it on every path: how many have joined its queue since, if that is in order.
  std::uint8_t count = 0;
  /// `count`, as it was at the claimant.
  std::uint8_t claimed_count = 0;
  /// A copy to LDS from the round before, in a loop that has issued the same step again.
  bool is_earlier_round = false;

  bool is_claimed() const { return claimant != no_index; }
};

struct InFlight {
  /// By step, then by queue.
  std::vector<Pending> pending;
  /// Holds at least their registers.
  Footprint footprint;
  /// One bit for each counter that may count more than `pending` has.
  std::uint16_t unknown_counters = 0;
  /// True if some path has set REPLAY_MODE. Only then is translation followed.
  bool is_replaying = false;
  /// True if LDS may hold data that has arrived.
  bool may_lds_hold_data = false;

  bool may_meet(std::span<const RegisterAccess> accesses) const {
    return std::ranges::any_of(accesses,
                               [&](const RegisterAccess& each) { return footprint.may_meet(each.registers); });
  }
  bool is_unknown(isa::Counter counter) const { return ((unknown_counters >> static_cast<int>(counter)) & 1) != 0; }
};

/// The members that `Solution` asks for, for the hardware as it is. An analysis derives from it and has its own
/// `apply`.
class Tracker {
 public:
  using State = InFlight;

  Tracker(Flow& flow, const Graph& graph);

  void apply(State& state, Index step) const;
  static void forget(State& state);
  static void doubt(State& state, const Node& /*node*/) { forget(state); }
  static bool join(State& into, const State& from);
  static size_t weight_of(const State& state) { return state.pending.size(); }
  State at_entry(const Unit& unit) const;
  /// The last step of a node always does.
  Index next_that_matters(const State& state, Index step, Index end_step) const {
    return state.pending.empty() ? quiet_.next_active(step, end_step - 1)
                                 : quiet_.next_touching(state.footprint, step, end_step - 1);
  }

  const Operations& operations() const { return operations_; }
  isa::Counter counter_of(const Pending& pending) const { return operations_.counter_of(pending.queue); }
  bool completes(const Counts& counts, const Pending& pending) const {
    return counts[counter_of(pending)] <= pending.count;
  }

  /// `apply` is these two: what `step` waits for, and then what it starts.
  void arrive(State& state, Index step) const;
  void issue(State& state, Index step) const;
  void wait(State& state, const Counts& counts) const;

  /// The access by which `step` touches `pending` too soon, a read if there is one; null if it may go on.
  const RegisterAccess* clash_of(const Pending& pending, Index step, std::span<const RegisterAccess> accesses) const {
    for (const RegisterAccess& access : accesses) {
      const Register one = access.registers;
      const Register other = pending.registers;
      if (one.file == other.file && one.first < other.first + other.count && other.first < one.first + one.count)
        return worst_clash(pending, step, accesses);
    }
    return nullptr;
  }

  /// Makes each operation that is nobody's claim, and that `chooses`, a claim of `step`.
  template <typename Chooses>
  static void claim(State& state, Index step, Chooses&& chooses) {
    for (Pending& pending : state.pending) {
      if (pending.is_claimed() || !chooses(pending)) continue;
      pending.claimant = step;
      pending.claimed_count = pending.count;
    }
    put_in_order(state);
  }
  /// For whoever has changed a claimant.
  static void put_in_order(State& state);

 protected:
  Flow& flow() const { return flow_; }
  const Code& code() const { return code_; }

 private:
  const RegisterAccess* worst_clash(const Pending& pending, Index step, std::span<const RegisterAccess> accesses) const;
  bool lands_after(const Pending& pending, Index step) const;
  bool stores_other_half(const Pending& pending, Index step, const RegisterAccess& access) const;
  void await_translations(State& state, Index step) const;
  void join_queue(State& state, Index step, Queue queue) const;

  Flow& flow_;
  const Code& code_;
  const Graph& graph_;
  const Operations& operations_;
  const QuietStretches& quiet_;
  /// By unit.
  std::vector<bool> reaches_endpgm_;
};

}  // namespace gfxasm::flow::waits
