#include "flow/waits/needless_waits.h"

#include "flow/hazards/spacers.h"
#include "flow/solver.h"
#include "flow/waits/missing_waits.h"

namespace gfxasm::flow::waits {
namespace {

enum class Use : std::uint8_t { Unreached, Idle, Useful };

/// The highest that each counter can stand, by which a wait is of use or not.
class Heights {
 public:
  using State = std::array<std::uint8_t, counter_count>;

  Heights(const Tracker& tracker, Flow& flow)
      : tracker_(tracker), code_(flow.code()), quiet_(flow.shared<QuietStretches>()), uses_(code_.size()) {}

  Index next_that_matters(const State& /*state*/, Index step, Index end_step) const {
    return quiet_.next_active(step, end_step);
  }

  void apply(State& state, Index step) {
    if (is_call(code_[step].transfer)) forget(state);
    if (tracker_.operations().is_inert(step)) return;
    const Operation& operation = tracker_.operations()[step];
    if (operation.is_wait) uses_[step] = std::max(uses_[step], Use::Idle);
    for (size_t index = 0; index < counter_count; ++index) {
      const int count = operation.waits[static_cast<isa::Counter>(index)];
      if (state[index] <= count) continue;
      uses_[step] = Use::Useful;
      if (!operation.has_variable_count) state[index] = count;
    }
    for (const Queue queue : operation.queues) raise(state, tracker_.operations().counter_of(queue));
    for (const isa::Counter counter : operation.doubtful_counters) raise(state, counter);
  }
  static void forget(State& state) { state.fill(unknown); }
  static bool join(State& into, const State& from) {
    const State before = into;
    for (size_t index = 0; index < counter_count; ++index) into[index] = std::max(into[index], from[index]);
    return into != before;
  }
  State at_entry(const Unit& unit) const {
    State state{};
    if (tracker_.at_entry(unit).unknown_counters != 0) forget(state);
    return state;
  }

  const std::vector<Use>& uses() const { return uses_; }

 private:
  /// Above every count.
  static constexpr std::uint8_t unknown = 64;

  static void raise(State& state, isa::Counter counter) {
    std::uint8_t& height = state[static_cast<size_t>(counter)];
    if (height < unknown) ++height;
  }

  const Tracker& tracker_;
  const Code& code_;
  const QuietStretches& quiet_;
  std::vector<Use> uses_;
};

/// Makes what each wait completes a claim of that wait, and notes the lowest count that anything depends on. Counts
/// only fall on the way to the fixed point, so all that the solver meets holds.
class Slack : public Tracker {
 public:
  Slack(Flow& flow, const Graph& graph, const std::vector<bool>& is_idle)
      : Tracker(flow, graph), is_idle_(is_idle), leaves_(flow.code().size()) {
    for (const Node& node : graph.nodes()) {
      if (node.exit != Exit::None && node.exit != Exit::Ends) leaves_[node.last_step()] = true;
    }
  }

  void apply(State& state, Index step) {
    const Operation& operation = operations()[step];
    if (!operation.is_wait) {
      arrive(state, step);
      const bool needs_all = operation.is_visible || flow().has_unknown_registers(step) ||
                             (!operation.queues.empty() && !operation.is_plain_load);
      const std::span<const RegisterAccess> accesses = flow().accesses(step);
      if (needs_all || state.may_meet(accesses))
        settle(state,
               [&](const Pending& pending) { return needs_all || clash_of(pending, step, accesses) != nullptr; });
      issue(state, step);
    } else if (!is_idle_[step]) {
      take_over(state, step);
    }
    if (leaves_[step]) forget(state);
  }

  // The solver calls these on this class, not on its base.
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  void forget(State& state) {
    settle(state, [](const Pending&) { return true; });
    Tracker::forget(state);
  }
  void doubt(State& state, const Node& /*node*/) { forget(state); }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  const std::map<Index, Counts>& needs() const { return needs_; }

 private:
  template <typename IsNeeded>
  void settle(State& state, IsNeeded&& is_needed) {
    std::erase_if(state.pending, [&](const Pending& pending) {
      if (!pending.is_claimed() || !is_needed(pending)) return false;
      needs_[pending.claimant].lower(counter_of(pending), pending.claimed_count);
      return true;
    });
  }

  /// The claims of earlier waits pass to this one, so that it still covers them if both are loosened.
  void take_over(State& state, Index step) {
    const Counts& counts = operations()[step].waits;
    Counts fixed;
    for (const isa::Wait wait : counts.waits()) {
      const auto forbids = [&](const Pending& pending) {
        return counter_of(pending) == wait.counter &&
               (holds_sources(pending.queue) || !operations()[pending.step].is_plain_load);
      };
      if (state.is_unknown(wait.counter) || std::ranges::any_of(state.pending, forbids))
        fixed.set(wait.counter, wait.count);
    }
    needs_[step].lower(fixed);
    wait(state, fixed);
    for (Pending& pending : state.pending) {
      if (!completes(counts, pending)) continue;
      pending.claimant = step;
      pending.claimed_count = pending.count;
    }
    put_in_order(state);
  }

  const std::vector<bool>& is_idle_;
  std::vector<bool> leaves_;
  std::map<Index, Counts> needs_;
};

/// True for a wait that may be there for more than its counters show.
bool has_other_purpose(const Code& code, const Operations& operations, Index step) {
  const Operation& wait = operations[step];
  // On gfx10, the waits that name an SGPR are the cure of hazards too.
  const bool may_cure_hazard =
      code.program().target.generation() == isa::Generation::Gfx10 && code.mnemonic(step) != "s_waitcnt";
  if (wait.has_variable_count || wait.waits.has(isa::Counter::X) || may_cure_hazard) return true;
  Index next = step;
  while (next != no_index && code[next].is_known() && operations[next].is_wait) next = code.next(next);
  if (next == no_index || !code[next].is_known()) return false;
  const Form& form = code.form(next);
  // A barrier, a message or a cache operation: the wait is part of a fence.
  return operations[next].is_visible && !form.has(Trait::Loads) && !form.has(Trait::Stores);
}

}  // namespace

NeedlessWaits find_needless_waits(Flow& flow) {
  const Code& code = flow.code();
  const Graph& graph = flow.shared<MissingWaits>().graph();
  const Tracker tracker(flow, graph);
  Heights heights(tracker, flow);
  const Solution height_solution(code, graph, heights);

  NeedlessWaits needless;
  std::vector<bool> is_idle(code.size());
  for (Index step = 0; step < code.size(); ++step) {
    is_idle[step] = heights.uses()[step] == Use::Idle;
    if (is_idle[step] && !has_other_purpose(code, tracker.operations(), step)) needless.idle.push_back(step);
  }
  hazards::remove_spacers(flow, needless.idle);
  Slack slack(flow, graph, is_idle);
  const Solution slack_solution(code, graph, slack);
  for (const auto& [step, needs] : slack.needs()) {
    Counts looser;
    for (const isa::Wait need : needs.waits()) {
      if (need.count > tracker.operations()[step].waits[need.counter]) looser.set(need.counter, need.count);
    }
    if (!looser.empty() && !has_other_purpose(code, tracker.operations(), step)) needless.strict[step] = looser;
  }
  return needless;
}

}  // namespace gfxasm::flow::waits
