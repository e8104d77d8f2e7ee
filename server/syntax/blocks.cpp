#include "syntax/blocks.h"

#include <algorithm>
#include <map>

namespace gfxasm::syntax {

class Blocks::Builder {
 public:
  Builder(const Tree& tree, Blocks& result) : tree_(tree), blocks_(result.blocks_), stretches_(result.stretches_) {}

  void read(size_t index) {
    const auto [kind, range] = tree_.statements()[index];
    switch (kind) {
      case NodeKind::MacroStart: open(BlockKind::Macro, tree_.nodes_of(index)); break;
      case NodeKind::MacroEnd: close(BlockKind::Macro, range); break;
      case NodeKind::ConditionalStart: open(BlockKind::Conditional, tree_.nodes_of(index)); break;
      case NodeKind::ConditionalBranch:
        if (Block* block = unwind_to(BlockKind::Conditional)) block->branches.push_back(range);
        break;
      case NodeKind::ConditionalEnd: close(BlockKind::Conditional, range); break;
      case NodeKind::RepeatStart: open(BlockKind::Repeat, tree_.nodes_of(index)); break;
      case NodeKind::RepeatEnd: close(BlockKind::Repeat, range); break;
      case NodeKind::DescriptorStart:
        abandon_descriptor();
        open(BlockKind::Descriptor, tree_.nodes_of(index));
        break;
      case NodeKind::DescriptorEnd: close(BlockKind::Descriptor, range); break;
      case NodeKind::Metadata:
        abandon_descriptor();
        read_metadata(tree_.nodes_of(index));
        break;
      default: break;
    }
    last_end_ = range.end;
  }

  void finish(Offset text_size) {
    for (std::optional<size_t> index = innermost_; index; index = blocks_[*index].parent)
      blocks_[*index].range.end = text_size;
  }

 private:
  void open(BlockKind kind, const Nodes& nodes) {
    const Node& statement = nodes.front();
    Block block{.kind = kind, .range = statement.range, .opening = statement.range, .parent = innermost_};
    if (const Node* name = statement.child(Field::Name)) block.name = name->range;
    for (const Node* child : statement.children()) {
      const Node* name = child->kind == NodeKind::Parameter ? child->child(Field::Name) : nullptr;
      if (name != nullptr) block.parameters.push_back({name->range, child->range});
    }
    block.parent_macro = last_open(BlockKind::Macro);
    if (innermost_) block.depth = blocks_[*innermost_].depth + 1;
    innermost_ = blocks_.size();
    open_[kind].push_back(blocks_.size());
    stretches_.push_back({block.range.begin, innermost_});
    blocks_.push_back(std::move(block));
  }

  void close(BlockKind kind, TextRange closing) {
    Block* block = unwind_to(kind);
    if (block == nullptr) return;
    block->closing = closing;
    end_innermost(closing.end);
  }

  void read_metadata(const Nodes& nodes) {
    open(BlockKind::Metadata, nodes);
    blocks_.back().opening = nodes[1].range;
    if (nodes.size() > 2 && nodes.back().kind == NodeKind::DirectiveName)
      close(BlockKind::Metadata, nodes.back().range);
  }

  void abandon_descriptor() {
    if (innermost_ && blocks_[*innermost_].kind == BlockKind::Descriptor) end_innermost(last_end_);
  }

  std::optional<size_t> last_open(BlockKind kind) {
    return open_[kind].empty() ? std::nullopt : std::optional(open_[kind].back());
  }

  /// Ends the unclosed blocks inside the innermost one of `kind`. A macro's body closes nothing outside it.
  Block* unwind_to(BlockKind kind) {
    const std::optional<size_t> wanted = last_open(kind);
    if (!wanted || wanted < last_open(BlockKind::Macro)) return nullptr;
    while (innermost_ != wanted) end_innermost(last_end_);
    return &blocks_[*wanted];
  }

  void end_innermost(Offset end) {
    Block& block = blocks_[*innermost_];
    block.range.end = end;
    open_[block.kind].pop_back();
    innermost_ = block.parent;
    stretches_.push_back({end, innermost_});
  }

  const Tree& tree_;
  std::vector<Block>& blocks_;
  std::vector<Stretch>& stretches_;
  std::map<BlockKind, std::vector<size_t>> open_;
  std::optional<size_t> innermost_;
  Offset last_end_ = 0;
};

Blocks::Blocks(const Tree& tree, Offset text_size) : stretches_(1) {
  Builder builder(tree, *this);
  for (size_t index = 0; index < tree.statements().size(); ++index) builder.read(index);
  builder.finish(text_size);
}

const Block* Blocks::at(Offset offset) const {
  const Stretch& stretch = *std::prev(std::ranges::upper_bound(stretches_, offset, {}, &Stretch::begin));
  return stretch.block ? &blocks_[*stretch.block] : nullptr;
}

const Block* Blocks::macro_at(Offset offset) const {
  const Block* block = at(offset);
  if (block == nullptr || block->kind == BlockKind::Macro) return block;
  return block->parent_macro ? &blocks_[*block->parent_macro] : nullptr;
}

}  // namespace gfxasm::syntax
