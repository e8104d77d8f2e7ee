#pragma once

#include <optional>
#include <vector>

#include "ide/typing/user_names.h"

namespace gfxasm::typing {

struct MacroCall {
  /// The parameter that the cursor's argument goes to; empty if there is none for it.
  std::optional<size_t> parameter;
  /// The cursor is where an argument starts, so that `name=` may stand there.
  bool is_at_argument_start = false;
  /// For each parameter, whether another argument goes to it.
  std::vector<bool> is_given;
};

/// Reads the line as a call of `macro`, by the assembler's rules: spaces separate arguments too.
MacroCall call_at_cursor(const TypedLine& line, const UserMacro& macro);

}  // namespace gfxasm::typing
