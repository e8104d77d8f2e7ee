#pragma once

#include "flow/flow.h"

namespace gfxasm::flow {

/// True if a statement may be put before that of `step`, or `step` may grow, with every jump still landing where it
/// did. That is not so where a branch to a number, or an address worked out with numbers, reaches across.
bool can_insert_before(Flow& flow, Index step);

/// The `s_clause` that holds `step`, inside which nothing else may stand; otherwise `step`.
Index start_of_clause(const Code& code, Index step);

}  // namespace gfxasm::flow
