#include "syntax/format.h"

#include <algorithm>
#include <set>

#include "base/strings.h"

namespace gfxasm::syntax {
namespace {

constexpr size_t tab_columns = 8;
constexpr std::uint32_t deepest_indentation = 32;
/// A longer line does not push its neighbours' comments to the right.
constexpr size_t last_comment_column = 80;

size_t columns_of(std::string_view text) {
  size_t columns = 0;
  for (const char byte : text) columns += byte == '\t' ? tab_columns - columns % tab_columns : (byte & 0xC0) != 0x80;
  return columns;
}

/// A line of code, with the edits that set out all but its trailing comment.
struct CodeLine {
  std::uint32_t number = 0;
  std::vector<TextEdit> edits;
  size_t columns = 0;
  /// The blanks before its trailing comment.
  std::optional<TextRange> comment_gap;
};

class Formatter {
 public:
  Formatter(const Document& document, const FormatOptions& options)
      : document_(document), file_(*document.source()), statements_(document.tree().statements()), options_(options) {
    for (const Block& block : document.blocks().all())
      if (block.kind == BlockKind::Macro) macros_.insert(lower_case(block.name.in(file_.text())));
  }

  std::vector<TextEdit> edits() && {
    for (size_t first = 0, end = 0; first < statements_.size(); first = end) {
      for (end = first + 1; end < statements_.size() && file_.line_of(statements_[end].range.begin) ==
                                                            file_.line_of(statements_[end - 1].range.end);)
        ++end;
      read_line(first, end);
    }
    end_run();
    return std::move(edits_);
  }

 private:
  /// Takes the statements of one line, or of several that a comment or metadata joins.
  void read_line(size_t first, size_t end) {
    const std::uint32_t number = file_.line_of(statements_[first].range.begin);
    const TextRange whole = file_.line_range(number);
    const Statement& last = statements_[end - 1];
    if (!run_.empty() && run_.back().number + 1 != number) end_run();
    if (last.range.end > whole.end || is_left_alone(first, end)) return;

    CodeLine line{.number = number};
    const TextRange margin{whole.begin, statements_[first].range.begin};
    // A comment in the first column is a banner, or code that was switched off.
    if (statements_[first].kind != NodeKind::Comment || !margin.empty())
      set_blanks(line, margin, indentation_of(statements_[first]));
    for (size_t index = first; index < end; ++index) space_operands(index, line);
    TextRange code{whole.begin, last.range.end};
    if (last.kind == NodeKind::Comment && statements_[first].kind != NodeKind::Comment) {
      code.end = statements_[end - 2].range.end;
      line.comment_gap = TextRange{code.end, last.range.begin};
      line.columns = columns_after(code, line.edits);
    }
    set_blanks(line, {last.range.end, whole.end}, "");
    run_.push_back(std::move(line));
  }

  bool is_left_alone(size_t first, size_t end) const {
    const Offset begin = statements_[first].range.begin;
    const Block* block = document_.blocks().at(begin);
    // The C preprocessor and LLVM's line markers may need their `#` in the first column.
    if (file_.text()[begin] == '#' || (block && block->kind == BlockKind::Metadata)) return true;
    for (size_t index = first; index < end; ++index)
      if (std::ranges::any_of(document_.tree().nodes_of(index), &Node::is_fault)) return true;
    return false;
  }

  std::string indentation_of(const Statement& statement) const {
    const Block* block = document_.blocks().at(statement.range.begin);
    std::uint32_t levels = block ? std::min(block->depth + 1, deepest_indentation) : 0;
    const bool is_delimiter = block && (block->opening == statement.range || block->closing == statement.range ||
                                        statement.kind == NodeKind::ConditionalBranch);
    if (levels > 0 && (is_delimiter || statement.kind == NodeKind::Label)) --levels;
    if (levels == 0 && is_code(statement)) levels = 1;
    std::string blanks;
    while (levels-- > 0) blanks += options_.indent;
    return blanks;
  }

  bool is_code(const Statement& statement) const {
    const std::string_view text = statement.range.in(file_.text());
    return statement.kind == NodeKind::Instruction || statement.kind == NodeKind::VopdPair ||
           statement.kind == NodeKind::Comment || text.starts_with(".long");
  }

  void space_operands(size_t index, CodeLine& line) const {
    const NodeKind kind = statements_[index].kind;
    if (kind != NodeKind::Instruction && kind != NodeKind::VopdPair) return;
    const Nodes nodes = document_.tree().nodes_of(index);
    const Node* name = nodes[kind == NodeKind::VopdPair ? 1 : 0].child(NodeKind::Mnemonic);
    if (name == nullptr || !options_.is_instruction) return;
    const std::string_view mnemonic = name->range.in(file_.text());
    if (macros_.contains(lower_case(mnemonic)) || !options_.is_instruction(mnemonic)) return;

    const Node* before = nullptr;
    for (const Node& node : nodes) {
      if (node.parent == nullptr || node.kind == NodeKind::Instruction) continue;
      if (node.parent->kind != NodeKind::Instruction && node.parent->kind != NodeKind::VopdPair) continue;
      if (before != nullptr) space_apart(*before, node, line);
      before = &node;
    }
  }

  static bool is_pair_mark(const Node& node) { return node.parent->kind == NodeKind::VopdPair; }

  void space_apart(const Node& left, const Node& right, CodeLine& line) const {
    const TextRange gap{left.range.end, right.range.begin};
    const bool wants_space = !gap.empty() || left.kind == NodeKind::Comma || is_pair_mark(left) || is_pair_mark(right);
    set_blanks(line, gap, wants_space && right.kind != NodeKind::Comma ? " " : "");
  }

  void set_blanks(CodeLine& line, TextRange gap, std::string blanks) const {
    const std::string_view present = gap.in(file_.text());
    if (present != blanks && trimmed(present).empty()) line.edits.push_back({gap, std::move(blanks)});
  }

  size_t columns_after(TextRange code, std::vector<TextEdit> edits) const {
    for (TextEdit& edit : edits) edit.range = {edit.range.begin - code.begin, edit.range.end - code.begin};
    return columns_of(apply_together(code.in(file_.text()), edits));
  }

  /// Aligns the trailing comments of lines that follow each other.
  void end_run() {
    size_t widest = 0;
    for (const CodeLine& line : run_)
      if (line.columns < last_comment_column) widest = std::max(widest, line.columns);
    for (CodeLine& line : run_) {
      if (line.comment_gap)
        set_blanks(line, *line.comment_gap, std::string(std::max(widest, line.columns) - line.columns + 2, ' '));
      const TextRange whole = file_.line_range(line.number);
      if (options_.range && !whole.overlaps(*options_.range) && !whole.touches(options_.range->begin)) continue;
      std::ranges::sort(line.edits, {}, &TextEdit::range);
      edits_.insert(edits_.end(), line.edits.begin(), line.edits.end());
    }
    run_.clear();
  }

  const Document& document_;
  const SourceFile& file_;
  const std::vector<Statement>& statements_;
  const FormatOptions& options_;
  std::set<std::string> macros_;
  std::vector<CodeLine> run_;
  std::vector<TextEdit> edits_;
};

/// The text of a token, or of a node whose blanks count; empty for any other node.
std::string_view spelling_of(const Node& node, const Document& document) {
  const bool is_verbatim =
      node.kind == NodeKind::String || node.kind == NodeKind::Yaml || node.kind == NodeKind::BracketedText;
  return node.descendant_count == 0 || is_verbatim ? node.range.in(document.text()) : "";
}

}  // namespace

std::vector<TextEdit> format(const Document& document, const FormatOptions& options) {
  const bool is_listing = std::ranges::any_of(document.tree().statements(), [](const Statement& statement) {
    return statement.kind == NodeKind::ListingHeader;
  });
  return is_listing ? std::vector<TextEdit>() : Formatter(document, options).edits();
}

std::string apply_together(std::string_view text, std::span<const TextEdit> edits) {
  std::string result;
  Offset copied = 0;
  for (const TextEdit& edit : edits) {
    result.append(TextRange{copied, edit.range.begin}.in(text)).append(edit.text);
    copied = edit.range.end;
  }
  return result.append(text.substr(copied));
}

bool same_tokens(const Document& before, const Document& after) {
  const auto is_same = [&](const Node& left, const Node& right) {
    return left.kind == right.kind && left.descendant_count == right.descendant_count &&
           spelling_of(left, before) == spelling_of(right, after);
  };
  const size_t count = before.tree().statements().size();
  if (count != after.tree().statements().size()) return false;
  for (size_t index = 0; index < count; ++index)
    if (!std::ranges::equal(before.tree().nodes_of(index), after.tree().nodes_of(index), is_same)) return false;
  return true;
}

}  // namespace gfxasm::syntax
