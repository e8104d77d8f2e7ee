// Which addresses matter at a place depends on where jumps go, and the reverse. So the search runs in rounds, each with
// the jumps that the earlier ones found, until one finds nothing new.
#include "flow/jumps.h"

#include <algorithm>
#include <utility>

#include "flow/blocks.h"
#include "flow/callee_sets.h"
#include "flow/unfolding.h"

namespace gfxasm::flow {
namespace {

constexpr int most_rounds = 8;
constexpr size_t most_contexts_per_step = 4096;
constexpr size_t most_open_calls = 8;
/// Where the calling convention of LLVM keeps the return address: s[30:31].
constexpr Cell return_address_cell = 30;

/// By block; empty if no jump is computed.
struct BlockCells {
  std::vector<Cells> deciding;
  /// Those of them whose addresses go into callee sets there.
  std::vector<Cells> gathered;

  /// True if a search with these loses no address that one with `needed` would keep.
  bool suffice_for(const BlockCells& needed) const {
    for (size_t block = 0; block < deciding.size(); ++block) {
      if ((needed.deciding[block] & ~deciding[block]).any()) return false;
      if (!gathered.empty() && (gathered[block] & needed.deciding[block] & ~needed.gathered[block]).any()) return false;
    }
    return true;
  }
};

class JumpSearch {
 public:
  JumpSearch(const Code& code, const ScalarOps& ops, const Blocks& blocks, const BlockCells& cells, CalleeSets& callees)
      : code_(code),
        ops_(ops),
        blocks_(blocks),
        cells_(cells),
        callees_(callees),
        graph_(code.size(), code.size(), most_contexts_per_step),
        reached_by_(code.size(), no_index) {}

  Graph run() {
    for (const Unit& unit : blocks_.named_units()) {
      if (unit.kind == UnitKind::Kernel || reached_by_[unit.entry_step] == no_index) explore(unit);
    }
    std::vector<bool> has_unit(code_.program().sections.size());
    for (const Unit& unit : blocks_.named_units()) has_unit[code_[unit.entry_step].address.section] = true;
    for (Index step = 0; step < code_.size(); ++step) {
      const Index section = code_[step].address.section;
      if (!has_unit[section]) explore({.kind = UnitKind::Fragment, .entry_step = step});
      has_unit[section] = true;
    }
    for (Index step = 0; step < code_.size(); ++step) {
      if (reached_by_[step] == no_index && code_[step].kind == StepKind::Written &&
          code_[step].transfer != Transfer::Invalid)
        explore({.kind = UnitKind::Stray, .entry_step = step});
    }
    return graph_.finish();
  }

  /// From block to block.
  const std::vector<Edge>& computed_jumps() const { return computed_jumps_; }

 private:
  struct WaitingCall {
    Index node = 0;
    ScalarValue callee;
    PathContext context;
  };

  Node node_from(Index step) const { return {.first_step = step, .end_step = blocks_.end_of(step)}; }

  void explore(const Unit& unit) {
    unit_ = unit;
    graph_.begin_unit(unit, unit.entry_step, node_from(unit.entry_step));
    do {
      visit_new_nodes();
    } while (follow_waiting_calls());
    ++unit_count_;
  }

  /// They wait until all else is done, by when their sets are nearly always whole. False if there were none.
  bool follow_waiting_calls() {
    const std::vector<WaitingCall> calls = std::exchange(waiting_calls_, {});
    for (const WaitingCall& waiting : calls) {
      node_ = waiting.node;
      last_ = graph_[node_].last_step();
      for (const ScalarValue& callee : callees_.members_of(waiting.callee)) transfer(callee, waiting.context);
    }
    return !calls.empty();
  }

  void visit_new_nodes() {
    while (std::optional<Unfolding::Visit> visit = graph_.take()) {
      node_ = visit->node;
      last_ = graph_[node_].last_step();
      for (Index step = visit->place; step <= last_ && reached_by_[step] == no_index; ++step)
        reached_by_[step] = unit_count_;
      leave(visit->place, std::move(visit->context));
    }
  }

  void leave(Index first, PathContext context) {
    run_scalar_steps(code_, ops_, first, last_, Sums::Known, context.facts);
    const ScalarOp* const op = ops_[last_];
    const ScalarValue target = op == nullptr ? ScalarValue{} : context.facts.value_of(op->left);
    run_scalar_steps(code_, ops_, last_, last_ + 1, Sums::Known, context.facts);
    if (target.kind != ScalarValue::Kind::Callee || !is_computed(code_[last_].transfer))
      return transfer(target, std::move(context));
    waiting_calls_.push_back({node_, target, std::move(context)});
  }

  void transfer(const ScalarValue& target, PathContext context) {
    switch (code_[last_].transfer) {
      case Transfer::None: return fall_through(std::move(context));
      case Transfer::Branch: return go_to(code_.target_of(last_), std::move(context));
      case Transfer::ConditionalBranch: return branch(ops_[last_], std::move(context));
      case Transfer::Call: return call(code_.target_of(last_), OpaqueCall::External, std::move(context));
      case Transfer::IndirectCall:
        return call(address_in(target),
                    target.kind == ScalarValue::Kind::Linked ? OpaqueCall::External : OpaqueCall::Lost,
                    std::move(context));
      case Transfer::IndirectJump: return jump(target, std::move(context));
      case Transfer::RelativeJump: return jump(added_to_pc(target), std::move(context));
      case Transfer::End: return exit_by(Exit::Ends);
      case Transfer::Invalid: return exit_by(Exit::RunsOff);
      case Transfer::Unfollowable: return exit_by(Exit::Lost);
    }
  }

  void exit_by(Exit exit) { graph_[node_].exit = std::max(graph_[node_].exit, exit); }

  std::optional<Address> address_in(const ScalarValue& value) const {
    if (value.kind != ScalarValue::Kind::CodeAddress || !value.values.single()) return std::nullopt;
    return Address{code_[last_].address.section, *value.values.single()};
  }

  ScalarValue added_to_pc(const ScalarValue& distance) const {
    if (distance.kind != ScalarValue::Kind::Number || !distance.values.single()) return {};
    return {distance.values.shifted(code_[last_].end().offset_bytes), ScalarValue::Kind::CodeAddress};
  }

  void link(Index step, PathContext context) {
    if (unit_.kind == UnitKind::Stray && reached_by_[step] < unit_count_) return exit_by(Exit::Unknown);
    const Index block = blocks_.index_of(step);
    context.facts.keep_only(cells_.deciding.empty() ? Cells{} : cells_.deciding[block]);
    if (!cells_.gathered.empty()) callees_.gather(step, cells_.gathered[block], context);
    graph_.link(node_, step, node_from(step), std::move(context));
  }

  void fall_through(PathContext context) {
    const Index next = code_.next(last_);
    const bool is_at_end = blocks_.is_end_of_compiled_function(code_[last_].end());
    if (next != no_index && !is_at_end && !blocks_.starts_other_kernel(next, unit_) &&
        !(blocks_.starts_function(next) && blocks_.may_stop_before_end(last_))) {
      return link(next, std::move(context));
    }
    // A compiler leaves the block after a branch empty if it cannot be reached.
    const bool is_never_taken = is_at_end && code_[last_].transfer == Transfer::ConditionalBranch;
    exit_by(is_never_taken || blocks_.may_stop_before_end(last_) ? Exit::Unknown : Exit::RunsOff);
  }

  void go_to(std::optional<Address> address, PathContext context) {
    if (is_direct(code_[last_].transfer) && !is_call(code_[last_].transfer) && address > code_[last_].address &&
        blocks_.is_end_of_compiled_function(*address)) {
      return exit_by(Exit::Unknown);
    }
    const Index step = address ? code_.first_at(*address) : no_index;
    if (step == no_index) return exit_by(address && blocks_.is_end_of_code(*address) ? Exit::RunsOff : Exit::Unknown);
    if (!code_[step].is_labelled && code_.has_refusal_between(last_, step)) return exit_by(Exit::Unknown);
    if (!code_.target_of(last_)) computed_jumps_.push_back({blocks_.index_of(last_), blocks_.index_of(step)});
    link(step, std::move(context));
  }

  void branch(const ScalarOp* op, PathContext context) {
    const bool is_on_scc = op != nullptr && op->kind == ScalarOp::Kind::BranchOnScc;
    PathContext taken = context;
    if (!is_on_scc || context.facts.assume_scc(op->is_negated)) fall_through(std::move(context));
    if (!is_on_scc || taken.facts.assume_scc(!op->is_negated)) go_to(code_.target_of(last_), std::move(taken));
  }

  void call(std::optional<Address> address, OpaqueCall if_unknown, PathContext context) {
    const Index callee = address ? code_.first_at(*address) : no_index;
    const bool is_function = callee != no_index && blocks_.starts_function(callee);
    const std::pair site(ops_[last_]->destination, code_.next(last_));
    const bool is_stray = unit_.kind == UnitKind::Stray;
    const bool is_too_deep =
        is_function && (context.calls.size() == most_open_calls || std::ranges::count(context.calls, site) > 0);
    if (!address || is_too_deep || (is_stray && callee != no_index && reached_by_[callee] < unit_count_)) {
      graph_[node_].opaque_call = address || is_stray ? OpaqueCall::External : if_unknown;
      if (site.second == no_index || blocks_.starts_function(site.second)) return exit_by(Exit::Unknown);
      return link(site.second, {.calls = std::move(context.calls)});
    }
    // Compiled functions save their return address in the lanes of a VGPR, where it is lost to us.
    if (is_function && site.second != no_index) context.calls.push_back(site);
    go_to(address, std::move(context));
  }

  void jump(const ScalarValue& target, PathContext context) {
    const Cell source = ops_[last_]->left.cell;
    std::optional<Address> address = address_in(target);
    if (!context.calls.empty()) {
      const auto [cell, step] = context.calls.back();
      if (address ? *address == code_[step].address : target.kind != ScalarValue::Kind::Linked && source == cell) {
        address = code_[step].address;
        context.calls.pop_back();
      }
    }
    if (address) return go_to(address, std::move(context));
    const bool returns =
        unit_.kind == UnitKind::Stray || (unit_.kind != UnitKind::Kernel && source == return_address_cell);
    exit_by(returns || target.kind == ScalarValue::Kind::Linked ? Exit::Returns : Exit::Lost);
  }

  const Code& code_;
  const ScalarOps& ops_;
  const Blocks& blocks_;
  const BlockCells& cells_;
  CalleeSets& callees_;
  Unfolding graph_;
  /// By step, the first unit that reaches it.
  std::vector<Index> reached_by_;
  std::vector<Edge> computed_jumps_;
  std::vector<WaitingCall> waiting_calls_;
  Index unit_count_ = 0;
  Unit unit_;
  /// The node being left, and its last step.
  Index node_ = 0;
  Index last_ = 0;
};

BlockCells cells_by_block(const Code& code, const ScalarOps& ops, const Graph& blocks, Callees callees) {
  BlockCells cells{.deciding = find_deciding_cells(code, blocks, ops, Goal::Jumps)};
  if (callees == Callees::Apart) return cells;
  cells.gathered = find_deciding_cells(code, blocks, ops, Goal::Returns);
  for (Index block = 0; block < blocks.size(); ++block) {
    const bool is_join = blocks.predecessors(block).size() > 1;
    cells.gathered[block] = is_join ? cells.deciding[block] & ~cells.gathered[block] : Cells{};
  }
  return cells;
}

/// Before any return is known: what decides after some call is taken to decide in every block that may be a function's.
/// That spares a round in which each call would lose the address of the next.
void guess_at_returns(const Code& code, const Blocks& blocks, BlockCells& cells) {
  Cells after_calls;
  for (Index step = 0; step + 1 < code.size(); ++step) {
    if (is_call(code[step].transfer)) after_calls |= cells.deciding[blocks.index_of(step + 1)];
  }
  for (Cells& deciding : cells.deciding) {
    if (deciding.any()) deciding |= after_calls;
  }
}

}  // namespace

Followed follow_jumps(const Code& code, const ScalarOps& ops, Callees callees) {
  const Blocks blocks(code);
  CalleeSets sets;
  if (std::ranges::none_of(code.steps(), is_computed, &Step::transfer))
    return {JumpSearch(code, ops, blocks, {}, sets).run()};

  if (std::ranges::count(code.steps(), Transfer::IndirectCall, &Step::transfer) == 0) callees = Callees::Apart;
  std::vector<Edge> jumps;
  BlockCells cells = cells_by_block(code, ops, blocks.graph_with(jumps), callees);
  guess_at_returns(code, blocks, cells);
  for (int round = 1;; ++round) {
    JumpSearch search(code, ops, blocks, cells, sets);
    Graph graph = search.run();
    jumps.insert(jumps.end(), search.computed_jumps().begin(), search.computed_jumps().end());
    BlockCells next = cells_by_block(code, ops, blocks.graph_with(jumps), callees);
    // The guess may have kept a loop's counter, and so used up the budget.
    const bool was_too_much =
        cells.deciding != next.deciding && std::ranges::count(graph.nodes(), true, &Node::is_merged) > 0;
    if ((!sets.take_late_growth() && cells.suffice_for(next) && !was_too_much) || round == most_rounds)
      return {std::move(graph), sets.has_choices()};
    cells = std::move(next);
  }
}

}  // namespace gfxasm::flow
