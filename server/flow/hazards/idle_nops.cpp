#include "flow/hazards/idle_nops.h"

#include <algorithm>
#include <array>
#include <map>

#include "flow/hazards/folded_graph.h"
#include "flow/hazards/tracker.h"
#include "flow/solver.h"

namespace gfxasm::flow::hazards {
namespace {

/// How many instructions on each side must be ordinary.
constexpr int neighbour_count = 2;
/// More in a row are padding or a delay.
constexpr int longest_nop_run = 2;
constexpr int most_steps_ahead = 200;

/// False for what may want an `s_nop` for reasons of its own: timing, messages, modes, jumps and rare operands.
bool is_ordinary(const Code& code, Index step) {
  if (!code[step].is_known()) return false;
  const Form& form = code.form(step);
  const std::string_view mnemonic = code.mnemonic(step);
  if (form.has(Trait::Sopp))
    return mnemonic.starts_with("s_wait") || mnemonic == "s_delay_alu" || mnemonic == "s_endpgm";
  constexpr std::array rare{Trait::Indexed, Trait::Image,     Trait::Export, Trait::Gws,    Trait::LdsDma,
                            Trait::Async,   Trait::LdsDirect, Trait::Tensor, Trait::Vintrp, Trait::Vinterp};
  const auto is_rare_register = [](const RegisterAccess& access) {
    return access.registers.file == RegisterFile::Special || access.registers.file == RegisterFile::FlatScratch ||
           (access.access == Access::Write && access.registers.file == RegisterFile::M0);
  };
  const bool is_flat = form.has(Trait::Flat) || form.has(Trait::Scratch);
  return code[step].transfer == Transfer::None && !mnemonic.starts_with("s_set") && !mnemonic.starts_with("s_get") &&
         std::ranges::none_of(rare, [&](Trait trait) { return form.has(trait); }) &&
         (is_flat || std::ranges::none_of(code.program().accesses_of(form), is_rare_register));
}

bool is_nop(const Code& code, Index step) {
  return code[step].is_known() && nop_wait_states(code.program(), code.form(step));
}

bool is_memory(const Form& form) {
  return form.has(Trait::Smem) || form.has(Trait::Vmem);
}

/// Between two memory instructions, an `s_nop` ends a clause.
bool has_ordinary_neighbours(const Code& code, Index step) {
  Index first = step;
  Index end = step + 1;
  while (first > 0 && is_nop(code, first - 1) && end - first <= longest_nop_run) --first;
  while (end < code.size() && is_nop(code, end) && end - first <= longest_nop_run) ++end;
  if (end - first > longest_nop_run || first == 0 || end == code.size() || code[first].is_labelled) return false;
  const Index window_end = std::min<Index>(end + neighbour_count, code.size());
  for (Index each = first - std::min<Index>(first, neighbour_count); each < window_end; ++each) {
    if (!is_nop(code, each) && !is_ordinary(code, each)) return false;
    if (each >= end && code[each].transfer == Transfer::End) break;
  }
  return !is_memory(code.form(first - 1)) || !is_memory(code.form(end));
}

/// Follows what is pending at an `s_nop` until it is over.
class Lookahead {
 public:
  Lookahead(Flow& flow, const Graph& graph, const Table& table)
      : code_(flow.code()), graph_(graph), tracker_(flow, table, Nops::Ignored) {}

  bool may_matter(Index node, Index step, const Tracker::State& state) {
    steps_left_ = most_steps_ahead;
    return state.unseen > 0 || may_matter_from(node, step, state);
  }

 private:
  bool may_matter_from(Index node, Index step, Tracker::State state) {
    for (; step < graph_[node].end_step && !state.pending.empty(); ++step) {
      if (--steps_left_ < 0 || !code_[step].is_known()) return true;
      tracker_.apply(state, step);
      if (!tracker_.take_breaches().empty() || state.unseen > 0) return true;
      if (is_nop(code_, step)) continue;
      std::erase_if(state.pending,
                    [&](const Pending& pending) { return pending.elapsed == 0 && pending.before_step == no_index; });
    }
    if (state.pending.empty() || graph_[node].exit == Exit::Ends) return false;
    if (graph_[node].exit != Exit::None || graph_[node].opaque_call != OpaqueCall::None) return true;
    return std::ranges::any_of(graph_.successors(node),
                               [&](Index next) { return may_matter_from(next, graph_[next].first_step, state); });
  }

  const Code& code_;
  const Graph& graph_;
  Tracker tracker_;
  int steps_left_ = 0;
};

/// AMD has published no list of hazards for what came before gfx9, and a generic target has only those that all its
/// chips share.
bool knows_all_hazards(const isa::Chip& chip) {
  return chip.generation >= isa::Generation::Gfx9 && !chip.is_generic();
}

}  // namespace

std::vector<Index> find_idle_nops(Flow& flow) {
  const Code& code = flow.code();
  if (!knows_all_hazards(*flow.program().target.chip)) return {};
  std::map<Index, std::optional<bool>> is_idle;
  for (Index step = 0; step < code.size(); ++step) {
    if (code[step].kind == StepKind::Written && is_nop(code, step) && has_ordinary_neighbours(code, step))
      is_idle.emplace(step, std::nullopt);
  }
  if (is_idle.empty()) return {};

  const Graph& graph = flow.shared<FoldedGraph>().graph();
  // A jump that is lost may land anywhere.
  if (std::ranges::any_of(graph.nodes(), [](const Node& node) { return node.exit == Exit::Lost; })) return {};
  isa::Hazards hazards = isa::hazards_on({flow.program().target});
  std::erase_if(hazards, [](const isa::Hazard* each) { return each->cure != isa::Cure::SNop || each->xnack; });
  const Table table(flow.program(), hazards, Completion::Anywhere);
  Tracker tracker(flow, table, Nops::Ignored);
  Lookahead lookahead(flow, graph, table);
  Solution<Tracker>(code, graph, tracker).run_all([&](Index node, Index step, const Tracker::State& state) {
    const auto found = code.form(step).has(Trait::Sopp) ? is_idle.find(step) : is_idle.end();
    if (found != is_idle.end())
      found->second = found->second.value_or(true) && !lookahead.may_matter(node, step, state);
  });
  std::vector<Index> steps;
  for (const auto& [step, verdict] : is_idle) {
    if (verdict.value_or(false)) steps.push_back(step);
  }
  return steps;
}

}  // namespace gfxasm::flow::hazards
