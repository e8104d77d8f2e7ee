#include "lint/registry.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/spelling.h"

namespace gfxasm {
namespace {

constexpr std::array<std::string_view, 1> reserved_ids{"missing-on-a0"};

}  // namespace

const Rule* find_rule(std::string_view id) {
  const auto found = std::ranges::find(all_rules(), id, &Rule::id);
  return found == all_rules().end() ? nullptr : *found;
}

bool is_reserved_rule(std::string_view id) {
  return std::ranges::count(reserved_ids, id) != 0 && find_rule(id) == nullptr;
}

std::optional<std::string> nearest_rule_id(std::string_view id) {
  NearestName nearest(id);
  for (const Rule* rule : all_rules()) nearest.consider(rule->id);
  for (const std::string_view reserved : reserved_ids) nearest.consider(reserved);
  return nearest.best();
}

Result<Done> check_rule_id(std::string_view id) {
  if (find_rule(id) != nullptr || is_reserved_rule(id)) return Done{};
  return Error{formatted("there is no rule '{}'{}", id, did_you_mean(nearest_rule_id(id)))};
}

}  // namespace gfxasm
