#include "flow/scalar_facts.h"

#include <algorithm>

#include "flow/solver.h"

namespace gfxasm::flow {
namespace {

constexpr auto cell_of_fact = [](const auto& fact) { return fact.first; };

std::optional<std::uint32_t> number_in(const ScalarValue& value) {
  return value.kind == ScalarValue::Kind::Number ? value.values.single() : std::nullopt;
}

class DecidingCells {
 public:
  using State = Cells;

  DecidingCells(const Code& code, const ScalarOps& ops, Goal goal) : code_(code), ops_(ops), goal_(goal) {}

  static State at_exit(const Node& /*node*/) { return {}; }
  static void forget(State& /*cells*/) {}
  static bool join(State& into, const State& from) { return std::exchange(into, into | from) != into; }

  Index next_that_matters(const State& /*cells*/, Index step, Index end_step) const {
    return ops_.steps().next(step, end_step);
  }

  void apply(State& cells, Index step) const {
    using enum ScalarOp::Kind;
    const ScalarOp* const op = ops_[step];
    if (op == nullptr) return;
    const Cell result = op->kind == Compare ? scc_cell : op->destination;
    const bool is_needed = op->kind == Jump ? is_asked_of(code_[step].transfer) : result != no_cell && cells[result];
    cells &= ~op->written;
    if ((op->kind == BranchOnScc && goal_ == Goal::Branches) || (op->kind == Select && is_needed)) cells.set(scc_cell);
    if (!is_needed) return;
    if (op->outcome != no_cell) cells.set(op->outcome);
    if (op->kind == Compare && op->relation == Relation::HasBit) return;
    for (const ScalarSource& source : {op->left, op->right}) {
      if (source.kind == ScalarSource::Kind::InCell) cells.set(source.cell);
    }
  }

 private:
  bool is_asked_of(Transfer jump) const { return goal_ == Goal::Jumps || (goal_ == Goal::Returns && !is_call(jump)); }

  const Code& code_;
  const ScalarOps& ops_;
  Goal goal_;
};

}  // namespace

ScalarValue ScalarFacts::stored(Cell cell) const {
  const auto found = std::ranges::lower_bound(known_, cell, {}, cell_of_fact);
  return found != known_.end() && found->first == cell ? found->second : ScalarValue{};
}

ValueSet ScalarFacts::values_in(Cell cell) const {
  const ScalarValue value = stored(cell);
  if (value.kind != ScalarValue::Kind::Number) return {};
  return value.base == no_cell ? value.values
                               : value.values.intersected(stored(value.base).values.shifted(value.offset));
}

ScalarValue ScalarFacts::value_of(ScalarSource source) const {
  if (source.kind == ScalarSource::Kind::Constant) return {.values = ValueSet::only(source.constant)};
  if (source.kind == ScalarSource::Kind::Linked) return {.kind = ScalarValue::Kind::Linked};
  if (source.kind == ScalarSource::Kind::Unknown) return {};
  const ScalarValue value = stored(source.cell);
  return value.kind == ScalarValue::Kind::Number ? ScalarValue{.values = values_in(source.cell)} : value;
}

void ScalarFacts::store(Cell cell, const ScalarValue& value) {
  const auto found = std::ranges::lower_bound(known_, cell, {}, cell_of_fact);
  if (found != known_.end() && found->first == cell) {
    found->second = value;
  } else if (value != ScalarValue{}) {
    known_.emplace(found, cell, value);
  }
}

ScalarValue ScalarFacts::sum_of(const ScalarOp& op, Sums sums) const {
  using enum ScalarValue::Kind;
  const bool adds = op.kind == ScalarOp::Kind::Add;
  const bool is_swapped = adds && !number_in(value_of(op.right));
  const ScalarSource term = is_swapped ? op.right : op.left;
  ScalarValue sum = value_of(term);
  const ScalarSource added = is_swapped ? op.left : op.right;
  const ScalarValue other = value_of(added);
  if (sum.kind == Linked || other.kind == Linked) return {.kind = Linked};
  const std::optional<std::uint32_t> number = number_in(other);
  // A counter that is known in one round would be known, as another number, in each.
  const bool counts = sums == Sums::Forgotten && added.kind == ScalarSource::Kind::InCell && op.written[added.cell];
  if (!number || counts) return {};
  const std::uint32_t addend = adds ? *number : -*number;
  sum.values = sums == Sums::Known || addend == 0 ? sum.values.shifted(addend) : ValueSet{};
  if (sum.values.single()) return sum;
  if (sum.kind != Number) return {};
  if (term.kind == ScalarSource::Kind::InCell && !op.written[term.cell]) {
    sum.base = term.cell;
    sum.offset = addend;
  }
  return sum;
}

ScalarValue ScalarFacts::result_of(const ScalarOp& op, std::uint32_t pc, Sums sums) const {
  using enum ScalarOp::Kind;
  if (op.kind == Add || op.kind == Subtract) return sum_of(op, sums);
  if (op.kind == ReadPc || op.kind == Jump) return {ValueSet::only(pc), ScalarValue::Kind::CodeAddress};
  if (op.kind == Select) {
    const std::optional<std::uint32_t> scc = values_in(scc_cell).single();
    return scc ? value_of(*scc != 0 ? op.left : op.right) : ScalarValue{};
  }
  const std::optional<std::uint32_t> number = op.kind == Absolute ? number_in(value_of(op.left)) : std::nullopt;
  return number ? ScalarValue{ValueSet::only(*number >> 31 != 0 ? -*number : *number)} : ScalarValue{};
}

void ScalarFacts::compare(const ScalarOp& op) {
  const std::optional<std::uint32_t> left = number_in(value_of(op.left));
  const std::optional<std::uint32_t> right = number_in(value_of(op.right));
  std::optional<ValueSet> passing;
  if (left || right) passing = values_that_pass(op.relation, right ? *right : *left, right.has_value());
  ScalarSource subject = right ? op.left : op.right;
  if (op.relation == Relation::HasBit && left && right) {
    passing = ((*left >> (*right & 31)) & 1) != 0 ? ValueSet{} : ValueSet::none();
  } else if (!passing && op.outcome != no_cell) {
    passing = ValueSet::only(0).complement();
    subject = {ScalarSource::Kind::InCell, op.outcome};
  }
  if (!passing || value_of(subject).kind != ScalarValue::Kind::Number) return;
  if (op.is_negated) passing = passing->complement();
  const ValueSet values = value_of(subject).values;
  const bool may_pass = !values.intersected(*passing).is_empty();
  if (!may_pass || values.intersected(passing->complement()).is_empty()) {
    store(scc_cell, {ValueSet::only(may_pass ? 1 : 0)});
  } else if (subject.kind == ScalarSource::Kind::InCell && subject.cell != scc_cell) {
    test_ = {subject.cell, *passing};
  }
}

void ScalarFacts::apply(const ScalarOp& op, std::uint32_t pc, Sums sums) {
  const ScalarValue result = op.destination == no_cell ? ScalarValue{} : result_of(op, pc, sums);
  keep_only(~op.written);
  if (op.destination != no_cell) store(op.destination, result);
  if (op.kind == ScalarOp::Kind::Compare) compare(op);
}

bool ScalarFacts::narrow(Cell cell, const ValueSet& values) {
  if (values_in(cell).intersected(values).is_empty()) return false;
  ScalarValue value = stored(cell);
  value.values = value.values.intersected(values);
  store(cell, value);
  if (value.base == no_cell) return true;
  ScalarValue base = stored(value.base);
  base.values = base.values.intersected(values.shifted(-value.offset));
  store(value.base, base);
  return true;
}

bool ScalarFacts::assume_scc(bool is_set) {
  const Test test = std::exchange(test_, {});
  return narrow(scc_cell, ValueSet::only(is_set ? 1 : 0)) &&
         (test.cell == no_cell || narrow(test.cell, is_set ? test.passing : test.passing.complement()));
}

void ScalarFacts::keep_only(const Cells& cells) {
  if (test_.cell != no_cell && (!cells[scc_cell] || !cells[test_.cell])) test_ = {};
  for (auto& [cell, value] : known_) {
    if (value.base != no_cell && !cells[value.base]) value = {value.values};
  }
  std::erase_if(known_, [&](const auto& fact) {
    const ScalarValue& value = fact.second;
    return !cells[fact.first] ||
           (value.kind == ScalarValue::Kind::Number && value.base == no_cell && value.values.is_full());
  });
}

size_t ScalarFacts::hash() const {
  size_t hash = test_.cell;
  for (const auto& [cell, value] : known_) hash = (hash * 257 + cell) * 1000003 + value.values.hash() + value.offset;
  return hash;
}

std::vector<Cells> find_deciding_cells(const Code& code, const Graph& graph, const ScalarOps& ops, Goal goal) {
  DecidingCells analysis(code, ops, goal);
  const Solution<DecidingCells, Direction::Backward> solution(code, graph, analysis);
  std::vector<Cells> cells(graph.size());
  for (Index node = 0; node < graph.size(); ++node) cells[node] = solution.on_leaving(node);
  return cells;
}

}  // namespace gfxasm::flow
