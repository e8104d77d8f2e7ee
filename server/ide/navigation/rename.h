// Renaming within one file and what it includes. rename_project.h reaches the other files that share those.
#pragma once

#include "ide/navigation/subject.h"

namespace gfxasm::navigation {

/// What would be renamed at the cursor, or the reason why that cannot be done under any new name.
Result<Subject> prepare_rename(Scope& scope, const Cursor& cursor);

/// The places to overwrite with `new_name`, or the reason why that would not be safe. For a symbol or a macro,
/// `subject` may come from another scope.
Result<std::vector<FileRange>> places_to_rename(Scope& scope, const Subject& subject, std::string_view new_name);

}  // namespace gfxasm::navigation
