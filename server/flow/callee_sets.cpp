#include "flow/callee_sets.h"

#include <algorithm>
#include <utility>

namespace gfxasm::flow {
namespace {

/// An address that a loop adds to would make a set without end.
constexpr size_t most_callees = 64;

}  // namespace

void CalleeSets::gather(Index step, const Cells& cells, PathContext& context) {
  context.facts.change_addresses(cells, [&](Cell cell, ScalarValue& value) {
    PathContext rest = context;
    rest.facts.keep_only(~cells);
    const auto [entry, is_new] = numbers_.try_emplace({step, cell, rest.hash()}, sets_.size());
    if (is_new) sets_.emplace_back();
    std::set<std::uint32_t>& set = sets_[entry->second];
    const std::optional<std::uint32_t> address = value.values.single();
    if (!address || (set.size() == most_callees && !set.contains(*address))) return;
    if (set.insert(*address).second && read_.contains(entry->second)) has_grown_late_ = true;
    value = {.values = ValueSet::only(0), .kind = ScalarValue::Kind::Callee, .offset = entry->second};
  });
}

std::vector<ScalarValue> CalleeSets::members_of(const ScalarValue& callee) {
  read_.insert(callee.offset);
  std::vector<ScalarValue> members;
  members.reserve(sets_[callee.offset].size());
  for (const std::uint32_t address : sets_[callee.offset])
    members.push_back({callee.values.shifted(address), ScalarValue::Kind::CodeAddress});
  return members;
}

bool CalleeSets::take_late_growth() {
  read_.clear();
  return std::exchange(has_grown_late_, false);
}

bool CalleeSets::has_choices() const {
  return std::ranges::any_of(sets_, [](const auto& set) { return set.size() > 1; });
}

}  // namespace gfxasm::flow
