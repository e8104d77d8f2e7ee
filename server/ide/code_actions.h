#pragma once

#include <span>

#include "lint/check.h"

namespace gfxasm {

struct CodeAction {
  std::string title;
  /// They never overlap, and may lie in several files.
  std::vector<Edit> edits;
  const Diagnostic* diagnostic = nullptr;
  /// The targets that have the diagnostic, if the file has several.
  std::string targets;
  bool is_preferred = false;
};

/// For each diagnostic on the lines of `place`: its fixes, the safe fixes of its rule in the whole file, and a comment
/// that silences it. `analyses` are one file's, for each of its targets.
std::vector<CodeAction> code_actions_at(std::span<const Analysis* const> analyses, const FileRange& place);

}  // namespace gfxasm
