#include "flow/hazards/gaps.h"

#include <algorithm>
#include <tuple>

#include "flow/hazards/folded_graph.h"
#include "flow/hazards/tracker.h"
#include "flow/solver.h"

namespace gfxasm::flow::hazards {
namespace {

/// False if every way to the step brings the breach about.
bool depends_on_path(const Graph& graph, const Breach& breach) {
  if (breach.before_step != no_index || breach.hazard->needs_expert_mode || breach.first_step >= breach.step)
    return true;
  const auto starts_later = [&](Index node) { return graph[node].first_step > breach.first_step; };
  return std::ranges::any_of(graph.nodes_with(breach.step), starts_later);
}

std::vector<Breach> path_bound_warnings(const Graph& graph, std::vector<Breach> breaches) {
  std::erase_if(breaches, [&](const Breach& breach) {
    return breach.level != isa::HazardLevel::Warning || !depends_on_path(graph, breach);
  });
  return breaches;
}

struct Searched {
  std::vector<Breach> breaches;
  Index first_unchecked = no_index;
};

Searched breaches_by(Flow& flow, const Graph& graph, const Table& table) {
  Tracker tracker(flow, table, Nops::Count);
  const Solution<Tracker> solution(flow.code(), graph, tracker);
  std::vector<Breach> breaches = tracker.take_breaches();
  // A gap on a path that was joined late may make some of these moot.
  if (!path_bound_warnings(graph, breaches).empty()) {
    solution.replay();
    breaches = tracker.take_breaches();
  }
  std::ranges::stable_sort(breaches, {}, [](const Breach& breach) {
    return std::tuple(breach.step, breach.level, -breach.missing(), -breach.hazard->needed);
  });
  return {std::move(breaches), solution.first_unchecked()};
}

}  // namespace

std::vector<Breach> find_breaches(Flow& flow, const Graph& graph, const isa::Hazards& hazards) {
  return breaches_by(flow, graph, Table(flow.program(), hazards)).breaches;
}

Gaps find_gaps(Flow& flow, const isa::Silicon& silicon) {
  isa::Hazards hazards = isa::hazards_on(silicon);
  std::erase_if(hazards, [](const isa::Hazard* hazard) { return hazard->level == isa::HazardLevel::Quiet; });
  const Table table(flow.program(), hazards);
  // Only a warning that depends on the path is worth the costly graphs.
  Searched last;
  const auto search = [&](const Graph& graph) {
    last = breaches_by(flow, graph, table);
    return path_bound_warnings(graph, last.breaches);
  };
  if (!search(flow.shared<FoldedGraph>().graph()).empty()) flow.on_feasible_paths(search);
  std::vector<Gap> gaps;
  for (const Breach& breach : last.breaches) {
    if (gaps.empty() || gaps.back().worst.step != breach.step) {
      if (gaps.size() == most_findings) return {std::move(gaps), std::min(last.first_unchecked, breach.step)};
      gaps.push_back({.worst = breach});
    }
    if (breach.level == gaps.back().worst.level) gaps.back().remedy.add(breach);
  }
  return {std::move(gaps), last.first_unchecked};
}

}  // namespace gfxasm::flow::hazards
