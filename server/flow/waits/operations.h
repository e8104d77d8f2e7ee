// What each instruction does to the wait counters. docs/waits.md gives the same facts as a table.
#pragma once

#include "flow/flow.h"
#include "flow/waits/queues.h"

namespace gfxasm::flow::waits {

/// Two operations with the same one write their results in the order of their issue.
enum class WriteOrder : std::uint8_t { None, Memory, Sampler, Bvh, Lds, Parameter };

/// What a `s_setreg_*` leaves in the REPLAY_MODE bit of gfx1250.
enum class Replay : std::uint8_t { Unchanged, On, OffOrUnknown };

struct Operation {
  /// What it waits for before it does anything else.
  Counts waits;
  /// Those that it joins. A queue that holds sources comes last.
  std::vector<Queue> queues;
  /// Counters that it may raise as well, for all that we know.
  std::vector<isa::Counter> doubtful_counters;
  WriteOrder write_order = WriteOrder::None;
  Replay replay = Replay::Unchanged;
  /// An instruction that does nothing but wait.
  bool is_wait = false;
  /// An SGPR adds to its count, so it may wait for less than `waits`.
  bool has_variable_count = false;
  bool is_barrier = false;
  bool reads_lds = false;
  bool writes_lds = false;
  /// It copies from memory to LDS.
  bool fills_lds = false;
  /// It loads registers, and has no cache policy.
  bool is_plain_load = false;
  /// Other waves, or the host, may see that it ran.
  bool is_visible = false;
  /// The hardware first lets every address be translated.
  bool drains_translations = false;
  /// It completes an earlier `s_barrier_signal_isfirst`.
  bool settles_scc = false;
};

/// Share it through `Flow::shared`.
class Operations {
 public:
  explicit Operations(Flow& flow);

  /// `step` must be known.
  const Operation& operator[](Index step) const { return operations_[by_form_[code_[step].form]]; }
  /// True if it is nothing to the counters, as most are.
  bool is_inert(Index step) const { return by_form_[code_[step].form] == 0; }
  /// The registers that `step` holds while it is in `queue`.
  std::vector<Register> held_by(Index step, Queue queue) const;

  isa::Counter counter_of(Queue queue) const { return counters_[static_cast<size_t>(queue)]; }
  /// The counter can go no higher: the next operation is not issued before an older one is complete.
  int limit_of(Queue queue) const { return limits_[static_cast<size_t>(queue)]; }

 private:
  static constexpr size_t queue_count = static_cast<size_t>(Queue::ScalarAddress) + 1;

  Flow& flow_;
  const Code& code_;
  /// The first is that of every inert instruction.
  std::vector<Operation> operations_{1};
  std::vector<Index> by_form_;
  std::array<isa::Counter, queue_count> counters_{};
  std::array<int, queue_count> limits_{};
};

}  // namespace gfxasm::flow::waits
