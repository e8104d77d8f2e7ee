#pragma once

#include <functional>

#include "syntax/document.h"

namespace gfxasm::syntax {

struct FormatOptions {
  /// One level of indentation.
  std::string indent = "  ";
  /// Whether a first word is surely an instruction. Spacing can split a macro's arguments, so other lines keep theirs.
  /// It must refuse the macros of included files; those of the document itself are never asked about.
  std::function<bool(std::string_view)> is_instruction;
  /// Only the lines that this touches are changed.
  std::optional<TextRange> range;
};

/// Indents by block, spaces operands and aligns trailing comments, by changing blanks alone. It leaves alone YAML,
/// listings, and lines that do not parse. The edits are in order, never overlap, and all refer to the document's text.
std::vector<TextEdit> format(const Document& document, const FormatOptions& options);

/// `text` after edits as `format` gives them.
std::string apply_together(std::string_view text, std::span<const TextEdit> edits);

/// True if the two have the same statements, made of the same tokens, comments, strings and YAML.
bool same_tokens(const Document& before, const Document& after);

}  // namespace gfxasm::syntax
