// Reads the comments `gfxasm: ignore[...]`, `off[...]` and `on[...]`.
#pragma once

#include <vector>

#include "base/diagnostic.h"

namespace gfxasm {

/// One rule's name in one comment.
struct Suppression {
  TextRange name;
  /// Whole lines, those of the comments included. Empty for an `on` that ends nothing.
  TextRange covered;
  /// What to delete to be rid of it, with the `on` that ends it.
  std::vector<TextRange> removal;
  /// True for an `off` that nothing ends. It covers what is said of the whole file too.
  bool is_open_ended = false;
};

struct FileSuppressions {
  SourcePtr file;
  /// Only those that name a rule.
  std::vector<Suppression> list;
  /// Comments that are malformed or name no rule.
  std::vector<Diagnostic> mistakes;
};

FileSuppressions read_suppressions(const SourcePtr& file);

/// The diagnostic for a rule's name that is wrong, in a comment or in the settings; nothing if it is right.
std::optional<Diagnostic> unknown_rule_at(const FileRange& place, std::string_view id);

/// Adds a comment that silences the diagnostic, on a line of its own. Nothing for what stops the assembler or left code
/// unchecked, and for what has no line.
std::optional<Edit> suppression_for(const Diagnostic& diagnostic);

}  // namespace gfxasm
