#include "flow/unfolding.h"

namespace gfxasm::flow {
namespace {

/// The most that a graph's nodes may hold, as a multiple of the code. Real kernels need up to about 30.
constexpr size_t most_copies = 48;
/// Lets small programs have many states. Each node counts as some steps more than it has.
constexpr size_t spare_steps = 100'000;
constexpr size_t steps_per_node = 4;
constexpr size_t fewest_slots = 16;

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
  hashes_.clear();
  slots_.assign(fewest_slots, no_index);
  taken_ = 0;
  units_.push_back(unit);
  entries_.push_back(find_or_add(place, shape, {}));
}

void Unfolding::link(Index from, Index place, Node shape, PathContext context) {
  const Index to = find_or_add(place, shape, std::move(context));
  edges_.push_back({from, to});
}

Index Unfolding::find_or_add(Index place, Node shape, PathContext context) {
  const size_t hash = ((context.hash() * 1000003 + place) * 0x9e3779b97f4a7c15) >> 32;
  for (size_t slot = hash; slots_[slot & (slots_.size() - 1)] != no_index; ++slot) {
    const Index index = slots_[slot & (slots_.size() - 1)];
    const Visit& visit = visits_[index];
    if (hashes_[index] == hash && visit.place == place && visit.context == context) return visit.node;
  }
  if ((counts_by_place_[place] >= most_per_place_ || steps_left_ == 0) && context != PathContext{}) {
    const Index merged = find_or_add(place, shape, {});
    nodes_[merged].is_merged = has_merged_ = true;
    return merged;
  }
  ++counts_by_place_[place];
  steps_left_ -= std::min<size_t>(steps_left_, shape.end_step - shape.first_step + steps_per_node);
  shape.unit = units_.size() - 1;
  hashes_.push_back(hash);
  if (2 * hashes_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), no_index);
    for (Index visit = 0; visit < visits_.size(); ++visit) enter_in_table(visit);
  }
  enter_in_table(visits_.size());
  visits_.push_back({static_cast<Index>(nodes_.size()), place, std::move(context)});
  nodes_.push_back(shape);
  return nodes_.size() - 1;
}

void Unfolding::enter_in_table(Index visit) {
  size_t slot = hashes_[visit];
  while (slots_[slot & (slots_.size() - 1)] != no_index) ++slot;
  slots_[slot & (slots_.size() - 1)] = visit;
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
