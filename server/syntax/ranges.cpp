#include "syntax/ranges.h"

#include <algorithm>
#include <map>

#include "base/strings.h"

namespace gfxasm::syntax {
namespace {

constexpr size_t most_selection_levels = 64;

struct LineSpan {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

LineSpan lines_of(const Document& document, TextRange range) {
  return {document.source()->line_of(range.begin),
          document.source()->line_of(range.empty() ? range.end : range.end - 1)};
}

/// True for a comment that shares its first line with no code before it.
bool is_own_line_comment(const Document& document, size_t index) {
  const std::vector<Statement>& statements = document.tree().statements();
  return statements[index].kind == NodeKind::Comment &&
         (index == 0 ||
          lines_of(document, statements[index - 1].range).last < lines_of(document, statements[index].range).first);
}

void fold_blocks(const Document& document, std::vector<Fold>& folds) {
  for (const Block& block : document.blocks().all()) {
    std::uint32_t first = lines_of(document, block.opening).first;
    const auto fold_up_to = [&](std::uint32_t line) {
      if (line > first) folds.push_back({FoldKind::Block, first, line - 1});
      first = line;
    };
    for (const TextRange branch : block.branches) fold_up_to(lines_of(document, branch).first);
    fold_up_to(lines_of(document, block.range).last + (block.closing ? 0 : 1));
  }
}

/// A label's code ends at the next label of its block, or with its block or branch, so that folds never cross.
void fold_labels(const Document& document, std::vector<Fold>& folds) {
  std::map<const Block*, size_t> open;
  for (const auto [kind, range] : document.tree().statements()) {
    if (kind == NodeKind::Comment) continue;
    const LineSpan lines = lines_of(document, range);
    const Block* block = document.blocks().at(range.begin);
    if (block != nullptr && block->closing && block->closing->end == range.end)
      block = document.blocks().parent_of(*block);
    if (kind == NodeKind::ConditionalBranch) {
      open.erase(block);
    } else if (kind == NodeKind::Label || kind == NodeKind::ListingLabel) {
      open[block] = folds.size();
      folds.push_back({FoldKind::Label, lines.first, lines.first});
    } else if (const auto label = open.find(block); label != open.end()) {
      folds[label->second].last_line = lines.last;
    }
  }
}

void fold_comments(const Document& document, std::vector<Fold>& folds) {
  const std::vector<Statement>& statements = document.tree().statements();
  for (size_t index = 0; index < statements.size(); ++index) {
    if (!is_own_line_comment(document, index)) continue;
    const LineSpan lines = lines_of(document, statements[index].range);
    if (index > 0 && is_own_line_comment(document, index - 1) && folds.back().last_line + 1 == lines.first)
      folds.back().last_line = lines.last;
    else
      folds.push_back({FoldKind::Comment, lines.first, lines.last});
  }
}

/// Prefers a word that ends at `offset` to punctuation that starts there.
const Node* innermost_at(const Nodes& nodes, Offset offset) {
  const auto word = std::find_if(nodes.rbegin(), nodes.rend(), [&](const Node& node) {
    return node.descendant_count == 0 && node.kind != NodeKind::Other && !node.range.empty() &&
           node.kind != NodeKind::Comma && node.range.touches(offset);
  });
  const auto holder =
      std::find_if(nodes.rbegin(), nodes.rend(), [&](const Node& node) { return node.range.contains(offset); });
  const bool is_on_operator = holder != nodes.rend() && holder->kind == NodeKind::Other && holder->parent &&
                              holder->parent->kind == NodeKind::Binary;
  if (word != nodes.rend() && !is_on_operator) return &*word;
  if (holder != nodes.rend()) return &*holder;
  return nodes.empty() ? nullptr : nodes.data();
}

void append_without_marks(std::string_view comment, std::vector<std::string_view>& lines) {
  const bool is_block = comment.starts_with("/*");
  if (is_block && comment.size() >= 4 && comment.ends_with("*/")) comment.remove_suffix(2);
  for (std::string_view line : split(comment, "\r\n")) {
    line = trimmed(line);
    line = trimmed(line.substr(std::min(line.find_first_not_of(is_block ? "/*" : "/;#"), line.size())));
    const bool is_ruler = line.find_first_not_of("*-=/ ") == std::string_view::npos;
    if (!is_ruler && !line.starts_with("gfxasm:")) lines.push_back(line);
  }
}

}  // namespace

std::vector<Fold> folding_ranges(const Document& document) {
  std::vector<Fold> folds;
  fold_blocks(document, folds);
  fold_labels(document, folds);
  fold_comments(document, folds);
  std::erase_if(folds, [](const Fold& fold) { return fold.last_line <= fold.first_line; });
  std::ranges::stable_sort(folds, {}, &Fold::first_line);
  return folds;
}

std::vector<TextRange> selection_ranges(const Document& document, Offset offset) {
  std::vector<TextRange> ranges;
  const auto widen = [&](TextRange range) {
    if (ranges.empty() || (range != ranges.back() && range.contains(ranges.back()))) ranges.push_back(range);
  };
  const Nodes nodes = document.nodes_at(offset);
  for (const Node* node = innermost_at(nodes, offset); node && ranges.size() < most_selection_levels;
       node = node->parent)
    widen(node->range);
  widen(document.source()->line_range(document.source()->line_of(offset)));
  const Blocks& blocks = document.blocks();
  for (const Block* block = blocks.at(ranges.front().begin); block && ranges.size() < most_selection_levels;
       block = blocks.parent_of(*block))
    if (block->range.touches(offset)) widen(block->range);
  widen(TextRange::between(0, document.text().size()));
  return ranges;
}

std::string attached_comment(const Document& document, Offset offset) {
  const std::vector<Statement>& statements = document.tree().statements();
  const auto lines_at = [&](size_t index) { return lines_of(document, statements[index].range); };
  const std::uint32_t line = document.source()->line_of(offset);
  const size_t first_on_line = document.statement_from(document.source()->line_range(line).begin + 1);
  std::vector<std::string_view> lines;
  for (size_t index = first_on_line; index < statements.size() && lines_at(index).first <= line; ++index)
    if (statements[index].kind == NodeKind::Comment)
      append_without_marks(statements[index].range.in(document.text()), lines);
  if (!lines.empty()) return joined(lines, "\n");

  size_t first = first_on_line;
  for (std::uint32_t below = line;
       first > 0 && is_own_line_comment(document, first - 1) && lines_at(first - 1).last + 1 == below;)
    below = lines_at(--first).first;
  for (size_t index = first; index < first_on_line; ++index)
    append_without_marks(statements[index].range.in(document.text()), lines);
  return joined(lines, "\n");
}

}  // namespace gfxasm::syntax
