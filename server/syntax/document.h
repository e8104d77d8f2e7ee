#pragma once

#include "base/source_file.h"
#include "syntax/blocks.h"
#include "syntax/tree.h"

namespace gfxasm::syntax {

struct TextEdit {
  TextRange range;
  std::string text;
};

/// Each range is in the result of the edits before it, as an editor sends them, and is clamped to that text.
std::string apply_in_turn(std::string text, std::span<const TextEdit> edits);

/// One version of a file, parsed. It never changes, so threads may share it and derive new versions from it.
class Document {
 public:
  explicit Document(const SourcePtr& source) : Document(source, Tree(source->text())) {}

  /// The document of `source`, a later version of this file. It parses again only the span from the first difference
  /// to the last, so any number of versions may be skipped.
  Document updated(const SourcePtr& source) const;
  /// The same, for the text that `apply_in_turn` gives.
  Document edited(std::span<const TextEdit> edits) const;

  const SourcePtr& source() const { return source_; }
  std::string_view text() const { return source_->text(); }
  const Tree& tree() const { return tree_; }
  const Blocks& blocks() const { return blocks_; }

  /// The index of the first statement that ends at or after `offset`; the count of statements if there is none.
  size_t statement_from(Offset offset) const;
  /// The nodes of the statement that holds `offset`, or else ends at it. Empty between statements.
  Nodes nodes_at(Offset offset) const;

 private:
  Document(SourcePtr source, Tree tree);

  SourcePtr source_;
  Tree tree_;
  Blocks blocks_;
};

}  // namespace gfxasm::syntax
