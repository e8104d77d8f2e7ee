// One notice for each way in which a file is not plain input for LLVM 22. docs/file-kinds.md says what is still
// checked.
#pragma once

#include <functional>

#include "diagnose/finding.h"
#include "lint/check.h"

namespace gfxasm {

/// What `check` gives, unless the file is another dialect's or another processor's: then one notice, and no other
/// diagnostic. An editor still gets the program of a dialect, since many of its lines are LLVM's too.
std::vector<Analysis> unless_other_language(const SourcePtr& file, Purpose purpose,
                                            const std::function<std::vector<Analysis>()>& check);

/// Drops the findings that may only come from the C preprocessor not having run, and the fixes that would write over a
/// mask. Returns the notices for the program. Only for an object is one of them an error.
std::vector<Diagnostic> allow_for_file_kind(Inquiry& inquiry, Purpose purpose, std::vector<Finding>& faults,
                                            std::vector<Finding>& checked);

}  // namespace gfxasm
