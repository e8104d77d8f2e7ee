#include "flow/waits/wait_effects.h"

#include <tuple>

#include "flow/solver.h"
#include "flow/waits/missing_waits.h"

namespace gfxasm::flow::waits {
namespace {

/// Of the same operation on several paths, the one with the lowest count stays.
void keep_distinct(std::vector<Pending>& list) {
  const auto key = [](const Pending& each) {
    return std::tuple(each.step, each.is_earlier_round, each.queue, each.registers.file, each.registers.first);
  };
  std::ranges::sort(list, {}, [&](const Pending& each) { return std::pair(key(each), each.count); });
  list.erase(std::ranges::unique(list, {}, key).begin(), list.end());
}

void add_effect(const Tracker& tracker, Index step, const InFlight& before, WaitEffect& effect) {
  const Counts& counts = tracker.operations()[step].waits;
  InFlight after = before;
  tracker.wait(after, counts);
  for (const Pending& pending : before.pending) {
    const auto is_rest = [&](const Pending& other) {
      return other.is_earlier_round == pending.is_earlier_round && !holds_sources(other.queue);
    };
    if (tracker.completes(counts, pending) &&
        (holds_sources(pending.queue) ||
         std::ranges::none_of(std::ranges::equal_range(after.pending, pending.step, {}, &Pending::step), is_rest)))
      effect.completed.push_back(pending);
  }
  effect.in_flight.insert(effect.in_flight.end(), after.pending.begin(), after.pending.end());
  keep_distinct(effect.completed);
  keep_distinct(effect.in_flight);
  for (const isa::Wait wait : counts.waits()) effect.is_partial |= before.is_unknown(wait.counter);
}

}  // namespace

WaitEffects::WaitEffects(Flow& flow) {
  const Graph& graph = flow.shared<MissingWaits>().graph();
  Tracker tracker(flow, graph);
  Solution(flow.code(), graph, tracker).run_all([&](Index /*node*/, Index step, const InFlight& state) {
    const Operation& operation = tracker.operations()[step];
    if (operation.is_wait || !operation.waits.empty()) add_effect(tracker, step, state, effects_[step]);
  });
}

const WaitEffect* WaitEffects::of(Index step) const {
  const auto found = effects_.find(step);
  return found == effects_.end() ? nullptr : &found->second;
}

std::vector<Index> WaitEffects::waits_for(Index step) const {
  std::vector<Index> waits;
  for (const auto& [wait, effect] : effects_) {
    if (std::ranges::binary_search(effect.completed, step, {}, &Pending::step)) waits.push_back(wait);
  }
  return waits;
}

}  // namespace gfxasm::flow::waits
