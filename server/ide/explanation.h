// The pages of rules and of the assembler's names, as an editor asks for them.
#pragma once

#include <optional>

#include "ide/page.h"
#include "ide/snapshot.h"

namespace gfxasm {

struct NamedPage {
  std::string name;
  Page page;
};

/// Why `name`, which has no page, has none.
Error why_unexplained(std::string_view name);

/// All that has that name, on one page.
Result<NamedPage> explain_name(std::string_view name, const std::optional<isa::Target>& target);

/// The rules of the diagnostics on the cursor's line, and then the name at the cursor or else the line's first word.
std::optional<NamedPage> explain_at(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
