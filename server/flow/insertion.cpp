#include "flow/insertion.h"

#include <algorithm>
#include <numeric>

namespace gfxasm::flow {
namespace {

/// `label@rel32@hi+12` counts on the distance to the `s_getpc_b64` a few instructions before it.
constexpr Index longest_address_sum = 4;

/// The steps that lie inside a distance which the assembler would not adjust.
class FixedStretches {
 public:
  explicit FixedStretches(Flow& flow) : code_(flow.code()), depths_(code_.size() + 1) {
    for (Index step = 0; step < code_.size(); ++step) {
      if (code_[step].is_known()) read_step(step);
    }
    const Graph& graph = flow.graph();
    for (Index node = 0; node < graph.size(); ++node) read_computed_jump(graph, node);
    std::partial_sum(depths_.begin(), depths_.end(), depths_.begin());
  }

  bool holds(Index step) const { return depths_[step] > 0; }

 private:
  void fix_between(Index from, Index to) {
    ++depths_[to > from ? from + 1 : to];
    --depths_[to > from ? to : from + 1];
  }

  void read_step(Index step) {
    const Transfer transfer = code_[step].transfer;
    const bool names_label = code_.form(step).has(Trait::NamesLabel);
    if (is_direct(transfer)) {
      const std::optional<Address> address = code_.target_of(step);
      const Index target = address ? code_.first_at(*address) : no_index;
      if (target != no_index && (!names_label || !code_[target].is_labelled)) fix_between(step, target);
    } else if (code_.mnemonic(step) == "s_getpc_b64" || code_.mnemonic(step) == "s_get_pc_i64") {
      pc_reads_.push_back(step);
    } else if (names_label) {
      sums_with_labels_ = true;
      if (!pc_reads_.empty() && step - pc_reads_.back() <= longest_address_sum) fix_between(pc_reads_.back(), step + 1);
    }
  }

  bool follows_call(Index step) const { return step > 0 && is_call(code_[step - 1].transfer); }

  /// Which `s_getpc_b64` an address came from is not kept, so unless the jump's own node has one, it may be any.
  void read_computed_jump(const Graph& graph, Index index) {
    const Node& node = graph[index];
    const Index jump = node.last_step();
    const Transfer transfer = code_[jump].transfer;
    if (!is_computed(transfer)) return;
    if ((node.exit == Exit::Lost || node.opaque_call == OpaqueCall::Lost) && !pc_reads_.empty() && !sums_with_labels_)
      fix_between(0, code_.size());
    const auto own = std::ranges::lower_bound(pc_reads_, node.first_step);
    for (const Index successor : graph.successors(index)) {
      const Index target = graph[successor].first_step;
      if (follows_call(target) || (sums_with_labels_ && code_[target].is_labelled)) continue;
      if (transfer == Transfer::RelativeJump || pc_reads_.empty()) {
        fix_between(jump, target);
      } else if (own != pc_reads_.end() && *own < jump) {
        fix_between(*own, target);
      } else {
        fix_between(pc_reads_.front(), target);
        fix_between(pc_reads_.back(), target);
      }
    }
  }

  const Code& code_;
  /// In how many stretches each step lies; until the end, the change from the step before.
  std::vector<int> depths_;
  std::vector<Index> pc_reads_;
  bool sums_with_labels_ = false;
};

bool starts_statement(const Code& code, Index step) {
  if (code[step].kind != StepKind::Decoded) return code[step].kind == StepKind::Written;
  const std::vector<CodeData>& data = code.program().code_data;
  const auto found = std::ranges::lower_bound(data, code[step].address, {}, &CodeData::address);
  return found != data.end() && found->address == code[step].address;
}

}  // namespace

Index start_of_clause(const Code& code, Index step) {
  constexpr Index longest_clause = 64;
  if (code.program().target.generation() < isa::Generation::Gfx10) return step;
  for (Index back = 1; back <= std::min(step, longest_clause) && code[step - back].is_known(); ++back) {
    if (code.mnemonic(step - back) == "s_clause")
      return back <= code.form(step - back).bytes()[0] % longest_clause + 1 ? step - back : step;
  }
  return step;
}

bool can_insert_before(Flow& flow, Index step) {
  return starts_statement(flow.code(), step) && !flow.shared<FixedStretches>().holds(step);
}

}  // namespace gfxasm::flow
