#include "flow/unfolding.h"

namespace gfxasm::flow {
namespace {

/// The most that a graph's nodes may hold, as a multiple of the code. Real kernels need up to about 30.
constexpr size_t most_copies = 48;
/// Lets small programs have many states. Each node counts as some steps more than it has.
constexpr size_t spare_steps = 100'000;
constexpr size_t steps_per_node = 4;

}  // namespace

size_t PathContext::hash() const {
  size_t hash = facts.hash();
  for (const auto& [cell, step] : calls) hash = hash * 1000003 + step;
  return hash;
}

Unfolding::Unfolding(Index place_count, Index step_count, size_t most_per_place)
    : steps_left_(most_copies * step_count + spare_steps),
      most_per_place_(most_per_place),
      counts_by_place_(place_count) {}

void Unfolding::begin_unit(const Unit& unit, Index place, Node shape) {
  for (const Visit& visit : visits_) counts_by_place_[visit.place] = 0;
  visits_.clear();
  visits_by_hash_ = decltype(visits_by_hash_)();
  taken_ = 0;
  units_.push_back(unit);
  entries_.push_back(find_or_add(place, shape, {}));
}

void Unfolding::link(Index from, Index place, Node shape, PathContext context) {
  const Index to = find_or_add(place, shape, std::move(context));
  edges_.push_back({from, to});
}

Index Unfolding::find_or_add(Index place, Node shape, PathContext context) {
  const size_t hash = context.hash() * 1000003 + place;
  for (auto [each, end] = visits_by_hash_.equal_range(hash); each != end; ++each) {
    const Visit& visit = visits_[each->second];
    if (visit.place == place && visit.context == context) return visit.node;
  }
  if ((counts_by_place_[place] >= most_per_place_ || steps_left_ == 0) && context != PathContext{}) {
    const Index merged = find_or_add(place, shape, {});
    nodes_[merged].is_merged = has_merged_ = true;
    return merged;
  }
  ++counts_by_place_[place];
  steps_left_ -= std::min<size_t>(steps_left_, shape.end_step - shape.first_step + steps_per_node);
  shape.unit = units_.size() - 1;
  visits_by_hash_.emplace(hash, visits_.size());
  visits_.push_back({static_cast<Index>(nodes_.size()), place, std::move(context)});
  nodes_.push_back(shape);
  return nodes_.size() - 1;
}

std::optional<Unfolding::Visit> Unfolding::take() {
  return taken_ < visits_.size() ? std::optional(visits_[taken_++]) : std::nullopt;
}

Graph Unfolding::finish() {
  return {std::move(units_), std::move(entries_), std::move(nodes_), std::move(edges_)};
}

void run_scalar_steps(const Code& code, const ScalarOps& ops, Index first_step, Index end_step, Sums sums,
                      ScalarFacts& facts) {
  for (Index step = ops.steps().next(first_step, end_step); step < end_step;
       step = ops.steps().next(step + 1, end_step)) {
    if (!code[step].is_known()) facts = {};
    if (const ScalarOp* const op = ops[step]) facts.apply(*op, code[step].end().offset_bytes, sums);
  }
}

}  // namespace gfxasm::flow
