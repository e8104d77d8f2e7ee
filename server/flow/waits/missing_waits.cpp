// After a clash the search goes on as if the wait were there. All else that is in flight on its counters becomes a
// claim of that step, and a later clash with a claim makes that wait stricter instead of asking for another.
//
// In a loop, or in a subroutine, a step may be passed before its clash shows. So the search is repeated with the waits
// that it found in place from the start, until it finds just those.
#include "flow/waits/missing_waits.h"

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "flow/solver.h"
#include "flow/waits/resumed_loops.h"

namespace gfxasm::flow::waits {
namespace {

constexpr int most_rounds = 4;
constexpr int most_loop_searches = 64;
/// Where the calling convention of LLVM keeps the return address.
constexpr Register return_address{.file = RegisterFile::Sgpr, .first = 30, .count = 2};

using Found = std::map<Index, MissingWait>;

bool is_worse(const Clash& one, const Clash& other) {
  const auto rank = [](const Clash& clash) {
    return std::tuple(clash.danger, clash.pending.count, holds_sources(clash.pending.queue), ~clash.pending.step);
  };
  return other.step == no_index || rank(one) < rank(other);
}

bool is_left_to_loop(const MissingWait& missing) {
  return missing.clash.danger == Danger::AfterShortLoop;
}

/// True if a wait for `counts` could name `counter` too without a further instruction.
bool is_in_same_instruction(isa::Counter counter, const Counts& counts) {
  using enum isa::Counter;
  if (counter == Load || counter == Ds) return counts.has(Load) || counts.has(Ds);
  return counter == Vm || counter == Lgkm || counts.has(counter);
}

class Search : public Tracker {
 public:
  Search(Flow& flow, const Graph& graph, const Found& assumed)
      : Tracker(flow, graph), assumed_(assumed), is_coarse_(&graph == &flow.graph()) {
    // What can end the wave may be a kernel without a descriptor, whose s[30:31] means nothing special.
    std::vector<bool> ends_wave(graph.units().size());
    for (const Node& node : graph.nodes()) {
      if (node.exit == Exit::Ends) ends_wave[node.unit] = true;
    }
    for (const Node& node : graph.nodes()) {
      if (!ends_wave[node.unit] && returns_from_function(node, graph.units()[node.unit]))
        returns_.insert(node.last_step());
    }
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the solver calls it on this class.
  Index next_that_matters(const State& state, Index step, Index end_step) const {
    const Index next = Tracker::next_that_matters(state, step, end_step);
    const auto known = next > step ? assumed_.lower_bound(step) : assumed_.end();
    return known == assumed_.end() ? next : std::min(next, known->first);
  }

  void apply(State& state, Index step) {
    if (found_.size() >= most_findings) {
      first_left_out_ = std::min(first_left_out_, step);
      return forget(state);
    }
    arrive(state, step);
    if (!state.pending.empty() && may_matter(state, step)) {
      if (const auto known = assumed_.find(step); known != assumed_.end() && is_left_to_loop(known->second))
        wait(state, known->second.needed);
      cure(state, step, check(state, step));
      if (operations()[step].is_wait) limit_claims(state, operations()[step].waits);
    }
    issue(state, step);
  }

  /// One finding on the coarsest graph is reason enough to make the next.
  bool has_enough() const { return is_coarse_ && !found_.empty(); }

  Index first_left_out() const { return first_left_out_; }

  /// What has been met since the last call.
  Found take_found() { return std::exchange(found_, {}); }

 private:
  bool returns_from_function(const Node& node, const Unit& unit) const {
    if (node.exit != Exit::Returns || unit.kind != UnitKind::Function) return false;
    const Program& program = code().program();
    return program.symbols[program.definitions[unit.label].symbol].is_function &&
           std::ranges::count(flow().accesses(node.last_step()), return_address, &RegisterAccess::registers) > 0;
  }

  bool may_matter(const State& state, Index step) const {
    const Operation& operation = operations()[step];
    return operation.is_wait || operation.is_barrier || (operation.reads_lds && !state.may_lds_hold_data) ||
           code()[step].transfer == Transfer::IndirectJump || state.may_meet(flow().accesses(step)) ||
           assumed_.contains(step);
  }

  /// Returns what `step` needs.
  Counts check(State& state, Index step) {
    const std::span<const RegisterAccess> accesses = flow().accesses(step);
    const Operation& operation = operations()[step];
    const bool returns = code()[step].transfer == Transfer::IndirectJump && returns_.contains(step);
    Counts needed;
    for (const Pending& pending : state.pending) {
      if (const RegisterAccess* const access = clash_of(pending, step, accesses)) {
        add({step, access->access == Access::Read ? Danger::Read : Danger::Overwrite, pending, *access}, needed);
      } else if (returns && pending.registers.count > 0 && !is_translation(pending.queue)) {
        add({step, Danger::Return, pending}, needed);
      }
    }
    if (operation.is_barrier || operation.reads_lds) check_lds(state, step);
    return needed;
  }

  void add(const Clash& clash, Counts& needed) {
    const Pending& pending = clash.pending;
    const isa::Counter counter = counter_of(pending);
    if (!pending.is_claimed()) needed.lower(counter, pending.count);
    if (!pending.is_claimed()) return record(clash);
    MissingWait& missing = found_[pending.claimant];
    if (pending.claimed_count >= missing.enough[counter]) return;
    missing.enough.set(counter, pending.claimed_count);
    missing.later = clash;
  }

  void record(const Clash& clash) {
    MissingWait& missing = found_[clash.step];
    if (missing.clash.step != no_index && is_sure(missing.clash.danger) != is_sure(clash.danger)) {
      if (!is_sure(clash.danger)) return;
      missing.needed = {};
    }
    if (is_worse(clash, missing.clash)) missing.clash = clash;
    missing.needed.lower(counter_of(clash.pending), clash.pending.count);
  }

  /// These may be meant, so they change no state: a sure clash that follows must still be found.
  void check_lds(const State& state, Index step) {
    const bool is_barrier = operations()[step].is_barrier;
    if (!is_barrier && state.may_lds_hold_data) return;
    std::optional<Clash> last_fill;
    for (const Pending& pending : state.pending) {
      const Operation& earlier = operations()[pending.step];
      if (pending.is_claimed() || holds_sources(pending.queue)) continue;
      if (is_barrier && (earlier.reads_lds || earlier.writes_lds)) record({step, Danger::LdsAtBarrier, pending});
      if (!is_barrier && earlier.fills_lds && (!last_fill || pending.count < last_fill->pending.count))
        last_fill = Clash{step, Danger::LdsBeforeFill, pending};
    }
    if (last_fill) record(*last_fill);
  }

  void cure(State& state, Index step, Counts counts) {
    if (const auto known = assumed_.find(step); known != assumed_.end() && is_sure(known->second.clash.danger))
      counts.lower(known->second.needed);
    if (counts.empty()) return;
    wait(state, counts);
    claim(state, step, [&](const Pending& pending) {
      return pending.registers.count > 0 && is_in_same_instruction(counter_of(pending), counts);
    });
    claimed_counters_[step].lower(counts);
  }

  /// A wait for one counter is not made to cover another that has a wait of its own: that is a second mistake.
  void limit_claims(State& state, const Counts& waits) {
    bool has_changed = false;
    for (Pending& pending : state.pending) {
      const isa::Counter counter = counter_of(pending);
      if (!pending.is_claimed() || !waits.has(counter) || claimed_counters_[pending.claimant].has(counter)) continue;
      pending.claimant = no_index;
      pending.claimed_count = 0;
      has_changed = true;
    }
    if (has_changed) put_in_order(state);
  }

  const Found& assumed_;
  bool is_coarse_;
  std::set<Index> returns_;
  std::map<Index, Counts> claimed_counters_;
  Found found_;
  Index first_left_out_ = no_index;
};

/// One search of one graph.
class Round {
 public:
  Round(Flow& flow, const Graph& graph, Found assumed)
      : assumed_(std::move(assumed)),
        search_(flow, graph, assumed_),
        solution_(flow.code(), graph, search_),
        met_(search_.take_found()) {}

  const Found& assumed() const { return assumed_; }
  /// What the solver met on its way, which need not hold at the fixed point.
  const Found& met() const { return met_; }
  Index first_unchecked() const { return std::min(solution_.first_unchecked(), search_.first_left_out()); }

  /// With the assumed waits that are left to loops, unless their steps lack another.
  Found found() {
    if (!met_.empty()) solution_.replay();
    Found found = search_.take_found();
    // A wait that was assumed may have claims though its own step needs it no longer.
    std::erase_if(found, [](const auto& entry) { return entry.second.clash.step == no_index; });
    for (const auto& [step, missing] : assumed_) {
      if (is_left_to_loop(missing)) found.try_emplace(step, missing);
    }
    return found;
  }

 private:
  Found assumed_;
  Search search_;
  Solution<Search> solution_;
  Found met_;
};

/// Turns the sure clashes that a loop may cover into doubts. Only a few are worth a search of the graph.
void leave_to_loops(Flow& flow, Found& found, int& searches_left) {
  if (std::ranges::count(flow.code().steps(), Transfer::IndirectJump, &Step::transfer) == 0) return;
  const Operations& operations = flow.shared<Operations>();
  for (auto& [step, missing] : found) {
    Clash clash = missing.clash;
    if (clash.danger > Danger::Overwrite || searches_left == 0 || !may_span_loop(flow, clash)) continue;
    --searches_left;
    if (!spans_resumed_loop(flow, clash)) continue;
    clash.danger = Danger::AfterShortLoop;
    missing = {.clash = clash};
    missing.needed.set(operations.counter_of(clash.pending.queue), clash.pending.count);
  }
}

bool has_same_sure_waits(const Found& one, const Found& other) {
  const auto sure_waits = [](const Found& found) {
    std::vector<std::pair<Index, Counts>> waits;
    for (const auto& [step, missing] : found) {
      if (is_sure(missing.clash.danger)) waits.emplace_back(step, missing.needed);
    }
    return waits;
  };
  return sure_waits(one) == sure_waits(other);
}

}  // namespace

MissingWaits::MissingWaits(Flow& flow) {
  std::optional<Round> round;
  flow.on_feasible_paths([&](const Graph& graph) {
    graph_ = &graph;
    return round.emplace(flow, graph, Found{}).met();
  });
  Found found;
  int searches_left = most_loop_searches;
  for (int count = 1;; ++count) {
    found = round->found();
    const bool is_settled = has_same_sure_waits(found, round->assumed());
    if (!is_settled) leave_to_loops(flow, found, searches_left);
    if (is_settled || count == most_rounds) break;
    round.emplace(flow, *graph_, std::move(found));
  }
  first_unchecked_ = round->first_unchecked();
  all_.reserve(found.size());
  for (auto& [step, missing] : found) {
    missing.enough.lower(missing.needed);
    if (missing.enough == missing.needed) missing.later.reset();
    all_.push_back(missing);
  }
}

}  // namespace gfxasm::flow::waits
