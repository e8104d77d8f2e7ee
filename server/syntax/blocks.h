// Pairs the directives that open and close blocks, which the flat grammar leaves apart.
#pragma once

#include "syntax/tree.h"

namespace gfxasm::syntax {

enum class BlockKind : std::uint8_t { Macro, Conditional, Repeat, Descriptor, Metadata };

struct MacroParameter {
  TextRange name;
  /// With its qualifier and default, as in `size:req` or `offset=0`.
  TextRange range;
};

struct Block {
  BlockKind kind = BlockKind::Macro;
  /// From the opening directive to the closing one. An unclosed block runs as far as the block around it or the text.
  TextRange range;
  TextRange opening;
  /// Each `.elseif` and `.else`.
  std::vector<TextRange> branches;
  std::optional<TextRange> closing;
  /// Of a macro or a descriptor; otherwise empty.
  TextRange name;
  /// Of a macro, `.irp` or `.irpc`.
  std::vector<MacroParameter> parameters;
  /// Indices of the innermost block, and of the innermost macro, around this one.
  std::optional<size_t> parent;
  std::optional<size_t> parent_macro;
  std::uint32_t depth = 0;
};

class Blocks {
 public:
  Blocks(const Tree& tree, Offset text_size);

  /// In the order in which they open.
  const std::vector<Block>& all() const { return blocks_; }
  const Block* parent_of(const Block& block) const { return block.parent ? &blocks_[*block.parent] : nullptr; }
  /// The innermost block whose range holds `offset`, or null. An unclosed block also holds the end of the text.
  const Block* at(Offset offset) const;
  const Block* macro_at(Offset offset) const;

 private:
  class Builder;
  /// From `begin` to the next stretch, `block` is the innermost.
  struct Stretch {
    Offset begin = 0;
    std::optional<size_t> block;
  };

  std::vector<Block> blocks_;
  std::vector<Stretch> stretches_;
};

}  // namespace gfxasm::syntax
