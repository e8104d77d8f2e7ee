#include "flow/reaching_writes.h"

#include <algorithm>
#include <map>

#include "flow/needed_values.h"
#include "flow/solver.h"

namespace gfxasm::flow {
namespace {

/// Liveness for a few reads alone.
class ChosenReads {
 public:
  /// Nothing where no value is needed, as in most of the code.
  using State = std::optional<NeededValues>;

  ChosenReads(Flow& flow, std::span<const std::pair<Index, Register>> reads)
      : flow_(flow),
        effects_(flow.shared<ValueEffects>()),
        reads_(reads.begin(), reads.end()),
        is_chosen_(flow.code().size()) {
    for (const auto& read : reads) is_chosen_[read.first] = true;
  }

  bool writes_needed(const State& after, Index step) const {
    return after && std::ranges::any_of(flow_.accesses(step), [&](const RegisterAccess& access) {
             return access.access == Access::Write && after->overlaps(access.registers);
           });
  }

  void apply(State& state, Index step) const {
    if (state) {
      const bool may_end = writes_needed(state, step);
      effects_.undo_writes(*state, step);
      if (may_end && state->all().empty()) state.reset();
    }
    if (!is_chosen_[step]) return;
    NeededValues& needed = state ? *state : state.emplace();
    for (auto [read, end] = reads_.equal_range(step); read != end; ++read)
      effects_.add_read(needed, step, read->second);
  }
  void forget(State& state) { passes_unseen_code |= state.has_value(); }
  static bool join(State& into, const State& from) { return from && (into ? *into : into.emplace()).unite(*from); }
  static State at_exit(const Node& /*node*/) { return {}; }

  bool passes_unseen_code = false;

 private:
  Flow& flow_;
  const ValueEffects& effects_;
  std::multimap<Index, Register> reads_;
  std::vector<bool> is_chosen_;
};

}  // namespace

ReachingWrites writes_reaching(Flow& flow, std::span<const std::pair<Index, Register>> reads) {
  const Graph& graph = flow.graph();
  ChosenReads chosen(flow, reads);
  const Solution<ChosenReads, Direction::Backward> solution(flow.code(), graph, chosen);
  ReachingWrites reaching;
  const auto visit = [&](Index step, const ChosenReads::State& after) {
    if (chosen.writes_needed(after, step)) reaching.steps.push_back(step);
    if (after && flow.has_unknown_registers(step)) reaching.passes_unseen_code = true;
  };
  for (Index node = 0; node < graph.size(); ++node) {
    const bool is_needed_before = solution.run(node, visit).has_value();
    const Index unit = graph[node].unit;
    if (graph.entry_of(unit) != node || !is_needed_before) continue;
    if (const UnitKind kind = graph.units()[unit].kind; std::ranges::count(reaching.starts, kind) == 0)
      reaching.starts.push_back(kind);
  }
  std::ranges::sort(reaching.steps);
  reaching.steps.erase(std::ranges::unique(reaching.steps).begin(), reaching.steps.end());
  reaching.passes_unseen_code |= chosen.passes_unseen_code;
  return reaching;
}

}  // namespace gfxasm::flow
