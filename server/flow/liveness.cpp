#include "flow/liveness.h"

#include <algorithm>

#include "flow/footprint.h"
#include "flow/needed_values.h"
#include "flow/solver.h"

namespace gfxasm::flow {
namespace {

/// What we take code and registers that we cannot see to do.
enum class Unseen : std::uint8_t { TouchesNothing, TouchesAll };

template <Unseen Assumed>
class LaterReads {
 public:
  using State = NeededValues;

  explicit LaterReads(Flow& flow) : flow_(flow), effects_(flow.shared<ValueEffects>()) {}

  void apply(State& state, Index step) {
    effects_.undo_writes(state, step);
    for (const RegisterAccess& access : flow_.accesses(step)) {
      if (access.access == Access::Read) effects_.add_read(state, step, access.registers);
    }
    if (Assumed == Unseen::TouchesAll && flow_.has_unknown_registers(step)) forget(state);
  }
  static void forget(State& state) {
    if (Assumed == Unseen::TouchesAll) state.in_any_lane = RegisterSet::all();
  }
  static bool join(State& into, const State& from) { return into.unite(from); }
  static State at_exit(const Node& node) {
    State state;
    if (node.exit != Exit::Ends) forget(state);
    return state;
  }

 private:
  Flow& flow_;
  const ValueEffects& effects_;
};

Register whole_of(Register registers) {
  registers.half = RegisterHalf::Whole;
  return registers;
}

/// Without this, a register that is only ever written in part would seem live from the kernel's start.
class EarlierWrites {
 public:
  using State = RegisterSet;

  explicit EarlierWrites(Flow& flow) : flow_(flow) {}

  static State at_entry(const Unit& unit) {
    if (unit.kind != UnitKind::Kernel) return RegisterSet::all();
    State state;
    state.add({.file = RegisterFile::Sgpr, .count = 128});
    state.add({.file = RegisterFile::Vgpr, .count = 3});
    return state;
  }
  void apply(State& state, Index step) {
    for (const RegisterAccess& access : flow_.accesses(step)) {
      if (access.access == Access::Write) state.add(whole_of(access.registers));
    }
    if (flow_.has_unknown_registers(step)) forget(state);
  }
  static void forget(State& state) { state = RegisterSet::all(); }
  static bool join(State& into, const State& from) { return into.unite(from); }

  /// True if `apply` might change `state`.
  bool adds_to(const State& state, Index step) {
    return flow_.has_unknown_registers(step) ||
           std::ranges::any_of(flow_.accesses(step), [&](const RegisterAccess& each) {
             return each.access == Access::Write && !state.contains(each.registers);
           });
  }

 private:
  Flow& flow_;
};

/// What was loaded and not used since, so that the data may still be on its way.
class UnusedLoads {
 public:
  using State = RegisterSet;

  explicit UnusedLoads(Flow& flow) : flow_(flow), code_(flow.code()) {}

  static State at_entry(const Unit& /*unit*/) { return {}; }
  void apply(State& state, Index step) {
    for (const RegisterAccess& access : flow_.accesses(step)) state.remove(access.registers);
    const Form& form = code_.form(step);
    if (!form.has(Trait::Smem) && !form.has(Trait::Vmem) && !form.has(Trait::Ds) && !form.has(Trait::LdsDirect) &&
        !code_.mnemonic(step).starts_with("s_sendmsg_rtn")) {
      return;
    }
    for (const RegisterAccess& access : flow_.accesses(step)) {
      if (access.access == Access::Write) state.add(access.registers);
    }
  }
  static void forget(State& /*state*/) {}
  static bool join(State& into, const State& from) { return into.unite(from); }

 private:
  Flow& flow_;
  const Code& code_;
};

/// An analysis with its solution, to share.
template <typename Analysis, Direction Way = Direction::Forward>
struct Solved {
  explicit Solved(Flow& flow) : analysis(flow), solution(flow.code(), flow.graph(), analysis) {}

  Analysis analysis;
  Solution<Analysis, Way> solution;
};

template <Unseen Assumed>
using SolvedReads = Solved<LaterReads<Assumed>, Direction::Backward>;

/// Each step of `node` that may write a register for the first time, with what was written before it.
struct FirstWrites {
  FirstWrites(Flow& flow, Solved<EarlierWrites>& writes, Index node) : written(writes.solution.on_entering(node)) {
    const Node& block = flow.graph()[node];
    for (Index step = block.first_step; step < block.end_step; ++step) {
      const bool is_known = flow.code()[step].is_known();
      if (is_known && !writes.analysis.adds_to(written, step)) continue;
      if (is_known || written != RegisterSet::all()) before.emplace_back(step, written);
      if (is_known) writes.analysis.apply(written, step);
      if (!is_known) EarlierWrites::forget(written);
    }
  }

  /// Makes `written` what it was before `step`. True if that may have changed it.
  bool undo(Index step) {
    if (before.empty() || before.back().first != step) return false;
    written = before.back().second;
    before.pop_back();
    return true;
  }

  RegisterSet written;
  std::vector<std::pair<Index, RegisterSet>> before;
};

/// Calls `visit(unit, pressure)` for each known step of each node. A function is there once for each call, so only the
/// registers that a step touches are counted anew.
template <typename Visit>
void count_live_registers(Flow& flow, Visit visit) {
  auto& reads = flow.shared<SolvedReads<Unseen::TouchesNothing>>();
  auto& writes = flow.shared<Solved<EarlierWrites>>();
  const Code& code = flow.code();
  const Graph& graph = flow.graph();
  for (Index node = 0; node < graph.size(); ++node) {
    const Index unit = main_unit_of(graph, graph[node].unit);
    NeededValues needed = reads.solution.on_entering(node);
    FirstWrites first(flow, writes, node);
    RegisterTally tally(needed.in_active_lanes, needed.in_any_lane, first.written);
    tally.recount_all();
    for (Index step = graph[node].end_step; step-- > graph[node].first_step;) {
      if (first.undo(step)) tally.recount_all();
      if (!code[step].is_known()) continue;
      reads.analysis.apply(needed, step);
      for (const RegisterAccess& access : flow.accesses(step)) tally.recount(access.registers);
      visit(unit, StepPressure{step, tally.counts()});
    }
  }
}

std::vector<StepPressure> one_for_each_step(std::vector<StepPressure> pressures) {
  std::ranges::sort(pressures, {}, &StepPressure::step);
  std::vector<StepPressure> merged;
  for (const StepPressure& each : pressures) {
    if (merged.empty() || merged.back().step != each.step) merged.push_back(each);
    merged.back().live.raise_to(each.live);
  }
  return merged;
}

/// True if control may come to some steps on a path that the graph lacks.
bool has_hidden_paths(const Graph& graph) {
  return std::ranges::any_of(graph.nodes(), [](const Node& node) {
    return node.exit == Exit::Lost || node.exit == Exit::Unknown || node.opaque_call == OpaqueCall::Lost;
  });
}

}  // namespace

Pressure::Pressure(Flow& flow) : by_unit_(flow.graph().units().size()), by_step_(flow.code().size()) {
  std::vector<Index> last_places(flow.code().size(), no_index);
  count_live_registers(flow, [&](Index unit, const StepPressure& pressure) {
    std::vector<StepPressure>& pressures = by_unit_[unit];
    Index& place = last_places[pressure.step];
    if (place < pressures.size() && pressures[place].step == pressure.step)
      return pressures[place].live.raise_to(pressure.live);
    place = pressures.size();
    pressures.push_back(pressure);
  });
  for (std::vector<StepPressure>& pressures : by_unit_) {
    pressures = one_for_each_step(std::move(pressures));
    for (const auto& [step, live] : pressures) {
      RegisterCounts most = by_step_[step].value_or(live);
      most.raise_to(live);
      by_step_[step] = most;
    }
  }
}

RegisterSet occupied_before(Flow& flow, std::span<const Index> steps) {
  const Graph& graph = flow.graph();
  std::vector<bool> is_asked(flow.code().size());
  std::vector<bool> is_unanswered(flow.code().size());
  for (const Index step : steps) is_asked[step] = is_unanswered[step] = true;
  RegisterSet needed;
  RegisterSet written = has_hidden_paths(graph) ? RegisterSet::all() : RegisterSet();
  RegisterSet loading;
  for (Index node = 0; node < graph.size(); ++node) {
    const auto end = is_asked.begin() + graph[node].end_step;
    if (std::find(is_asked.begin() + graph[node].first_step, end, true) == end) continue;
    const auto gather_into = [&](RegisterSet& gathered) {
      return [&is_asked, &gathered](Index step, const RegisterSet& state) {
        if (is_asked[step]) gathered.unite(state);
      };
    };
    flow.shared<Solved<EarlierWrites>>().solution.run(node, gather_into(written));
    flow.shared<Solved<UnusedLoads>>().solution.run(node, gather_into(loading));
    auto& reads = flow.shared<SolvedReads<Unseen::TouchesAll>>();
    reads.solution.run(node, [&](Index step, const NeededValues& after) {
      if (!is_asked[step]) return;
      NeededValues before = after;
      reads.analysis.apply(before, step);
      needed.unite(before.all());
      is_unanswered[step] = false;
    });
  }
  if (std::ranges::any_of(steps, [&](Index step) -> bool { return is_unanswered[step]; })) return RegisterSet::all();
  needed.intersect(written);
  needed.unite(loading);
  return needed;
}

bool is_read_after(Flow& flow, Index step, Register registers) {
  bool is_read = false;
  for (const Index node : flow.graph().nodes_with(step)) {
    flow.shared<SolvedReads<Unseen::TouchesNothing>>().solution.run(
        node, [&](Index each, const NeededValues& after) { is_read |= each == step && after.overlaps(registers); });
  }
  return is_read;
}

}  // namespace gfxasm::flow
