#pragma once

#include <optional>
#include <span>

#include "base/result.h"
#include "lint/rule.h"

namespace gfxasm {

/// Every rule in lint/rules/, ordered by id.
std::span<const Rule* const> all_rules();

/// Null if there is none.
const Rule* find_rule(std::string_view id);

/// The id that a misspelt one was meant to be.
std::optional<std::string> nearest_rule_id(std::string_view id);

/// Fails, with the nearest id, unless `id` is a rule's.
Result<Done> check_rule_id(std::string_view id);

}  // namespace gfxasm
