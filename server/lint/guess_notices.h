// Tells the user what was guessed for a file, or could not be, and offers a comment that settles it.
#pragma once

#include "lint/attempt.h"

namespace gfxasm {

/// At most one for the target, one for include folders and one for missing symbols.
std::vector<Diagnostic> notices_about(const Attempt& attempt, Purpose purpose);

/// For a file that shows no sign of any chip.
Diagnostic unknown_target_notice(const SourcePtr& file);

/// For a file that several chips fit equally badly, each refusing other lines. `refusal` is one on `target`.
Diagnostic unfitting_target_notice(const SourcePtr& file, const isa::Target& target, const Diagnostic& refusal);

/// Puts `// gfxasm: SETTINGS` at the top of the file.
Fix comment_fix(const SourcePtr& file, std::string title, std::string_view settings);

/// `path` as a comment in `file` must name it; nothing if it has a blank, which a comment cannot hold.
std::optional<std::string> path_for_comment(const std::string& path, const SourceFile& file);

}  // namespace gfxasm
