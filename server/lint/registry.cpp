#include "lint/registry.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"

namespace gfxasm {

const Rule* find_rule(std::string_view id) {
  const auto found = std::ranges::find(all_rules(), id, &Rule::id);
  return found == all_rules().end() ? nullptr : *found;
}

std::optional<std::string> nearest_rule_id(std::string_view id) {
  NearestName nearest(id);
  for (const Rule* rule : all_rules()) nearest.consider(rule->id);
  return nearest.best();
}

Result<Done> check_rule_id(std::string_view id) {
  if (find_rule(id) != nullptr) return Done{};
  return Error{formatted("there is no rule '{}'{}", id, did_you_mean(nearest_rule_id(id)))};
}

}  // namespace gfxasm
