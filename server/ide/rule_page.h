#pragma once

#include "ide/page.h"
#include "lint/rule.h"

namespace gfxasm {

/// What `explain` shows for a rule, and what its page in docs/rules/ holds.
Page rule_page(const Rule& rule);

}  // namespace gfxasm
