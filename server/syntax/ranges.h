// The stretches of text that an editor folds, selects and explains.
#pragma once

#include "syntax/document.h"

namespace gfxasm::syntax {

enum class FoldKind : std::uint8_t { Block, Label, Comment };

/// Lines count from 0. The first stays visible, and the last is hidden.
struct Fold {
  FoldKind kind = FoldKind::Block;
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;

  bool operator==(const Fold&) const = default;
};

/// Each block or branch without its closing line, each label's code, and each run of comments, by first line.
std::vector<Fold> folding_ranges(const Document& document);

/// From the token at `offset` out to the whole text, each larger than the one before. Of deep nesting, only the
/// innermost levels are given.
std::vector<TextRange> selection_ranges(const Document& document, Offset offset);

/// The comment of the definition at `offset`, without its marks: the one that ends its line, or else those on the
/// lines right above it. Empty if there is none.
std::string attached_comment(const Document& document, Offset offset);

}  // namespace gfxasm::syntax
