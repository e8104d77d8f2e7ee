#include "syntax/tree.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <map>
#include <string>

#include "base/lexical.h"

extern "C" const TSLanguage* tree_sitter_amdgpu();

namespace gfxasm::syntax {
namespace {

constexpr Offset piece_bytes = 16 << 10;
constexpr size_t longest_line_bytes = 8 << 10;

NodeKind kind_named(std::string_view name) {
  using enum NodeKind;
  static const std::map<std::string_view, NodeKind> kinds = {
      {"comment", Comment},
      {"invalid", Invalid},
      {"unfinished", Unfinished},
      {"label", Label},
      {"instruction", Instruction},
      {"vopd_pair", VopdPair},
      {"assignment", Assignment},
      {"directive", Directive},
      {"include", Include},
      {"macro_start", MacroStart},
      {"macro_end", MacroEnd},
      {"conditional_start", ConditionalStart},
      {"conditional_branch", ConditionalBranch},
      {"conditional_end", ConditionalEnd},
      {"repeat_start", RepeatStart},
      {"repeat_end", RepeatEnd},
      {"descriptor_start", DescriptorStart},
      {"descriptor_field", DescriptorField},
      {"descriptor_end", DescriptorEnd},
      {"metadata", Metadata},
      {"listing_header", ListingHeader},
      {"listing_label", ListingLabel},
      {"mnemonic", Mnemonic},
      {"directive_name", DirectiveName},
      {"parameter", Parameter},
      {"qualifier", Qualifier},
      {"yaml", Yaml},
      {"address", Address},
      {",", Comma},
      {"register", Register},
      {"register_range", RegisterRange},
      {"register_file", RegisterFile},
      {"register_half", RegisterHalf},
      {"negated", Negated},
      {"absolute", Absolute},
      {"list", List},
      {"modifier", Modifier},
      {"modifier_name", ModifierName},
      {"keyword_argument", KeywordArgument},
      {"bracketed_text", BracketedText},
      {"specifier", Specifier},
      {"fragment", Fragment},
      {"identifier", Identifier},
      {"substitution", Substitution},
      {"concatenation", Concatenation},
      {"number", Number},
      {"numeric_label_reference", NumericLabelReference},
      {"character", Character},
      {"string", String},
      {"call", Call},
      {"relocation", Relocation},
      {"unary_expression", Unary},
      {"binary_expression", Binary},
      {"parenthesized_expression", Parenthesized},
  };
  const auto found = kinds.find(name);
  return found == kinds.end() ? Other : found->second;
}

NodeKind kind_of(TSNode node) {
  static const std::vector<NodeKind> kinds = [] {
    std::vector<NodeKind> result(ts_language_symbol_count(tree_sitter_amdgpu()));
    for (size_t symbol = 0; symbol < result.size(); ++symbol)
      result[symbol] = kind_named(ts_language_symbol_name(tree_sitter_amdgpu(), symbol));
    return result;
  }();
  const TSSymbol symbol = ts_node_symbol(node);
  // Tree-sitter's own ERROR lies outside the table.
  if (symbol >= kinds.size() || ts_node_is_missing(node)) return NodeKind::Invalid;
  return kinds[symbol];
}

Field field_named(const char* name) {
  static const std::map<std::string_view, Field> fields = {{"name", Field::Name},
                                                           {"value", Field::Value},
                                                           {"path", Field::Path},
                                                           {"file", Field::File},
                                                           {"function", Field::Function}};
  const auto found = name == nullptr ? fields.end() : fields.find(name);
  return found == fields.end() ? Field::None : found->second;
}

TextRange range_of(TSNode node) {
  return {ts_node_start_byte(node), ts_node_end_byte(node)};
}

/// `text` with each overlong line made a comment; empty if it has none. On such a line, Tree-sitter's time can grow
/// with the square of its length, and its count of a node's children can overflow.
std::string without_long_lines(std::string_view text) {
  std::string masked;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::find_if(text.begin() + begin, text.end(), is_line_end) - text.begin();
    if (end - begin <= longest_line_bytes) continue;
    if (masked.empty()) masked = text;
    std::fill(masked.begin() + begin, masked.begin() + end, '#');
  }
  return masked;
}

TSTree* parse(std::string_view text, const TSTree* old) {
  const std::string masked = without_long_lines(text);
  if (!masked.empty()) {
    text = masked;
    old = nullptr;
  }
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), tree_sitter_amdgpu());
  return ts_parser_parse_string(parser.get(), old, text.data(), text.size());
}

/// Tree-sitter counts line feeds alone, and columns in bytes.
TSPoint point_after(TSPoint start, std::string_view text) {
  const auto rows = static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
  if (rows == 0) return {start.row, static_cast<std::uint32_t>(start.column + text.size())};
  return {start.row + rows, static_cast<std::uint32_t>(text.size() - text.rfind('\n') - 1)};
}

struct Cursor : TSTreeCursor {
  explicit Cursor(TSNode node) : TSTreeCursor(ts_tree_cursor_new(node)) {}
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;
  ~Cursor() { ts_tree_cursor_delete(this); }
};

void link_parents(Nodes& nodes) {
  const Node* open = nullptr;
  for (Node& node : nodes) {
    while (open != nullptr && &node > open + open->descendant_count) open = open->parent;
    node.parent = open;
    open = &node;
  }
}

template <typename Predicate>
const Node* find_child(const Node& parent, Predicate is_wanted) {
  for (const Node* node = &parent + 1; node <= &parent + parent.descendant_count; node += node->descendant_count + 1)
    if (node->kind != NodeKind::Unfinished && is_wanted(*node)) return node;
  return nullptr;
}

using TreePtr = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

TreePtr edited_copy(const TSTree& tree, std::string_view old_text, Change change, std::string_view text) {
  const Offset begin = change.replaced.begin;
  const TSPoint start = point_after({}, text.substr(0, begin));
  const TSInputEdit edit{.start_byte = begin,
                         .old_end_byte = change.replaced.end,
                         .new_end_byte = begin + change.size,
                         .start_point = start,
                         .old_end_point = point_after(start, change.replaced.in(old_text)),
                         .new_end_point = point_after(start, text.substr(begin, change.size))};
  TreePtr edited(ts_tree_copy(&tree), ts_tree_delete);
  ts_tree_edit(edited.get(), &edit);
  return edited;
}

bool is_unclosed_metadata(TSNode node) {
  if (kind_of(node) != NodeKind::Metadata) return false;
  const std::uint32_t count = ts_node_child_count(node);
  return count == 1 || kind_of(ts_node_child(node, count - 1)) != NodeKind::DirectiveName;
}

}  // namespace

std::vector<const Node*> Node::children() const {
  std::vector<const Node*> result;
  find_child(*this, [&](const Node& node) {
    if (node.kind != NodeKind::Comment) result.push_back(&node);
    return false;
  });
  return result;
}

const Node* Node::child(Field wanted) const {
  return find_child(*this, [&](const Node& node) { return node.field == wanted; });
}

const Node* Node::child(NodeKind wanted) const {
  return find_child(*this, [&](const Node& node) { return node.kind == wanted; });
}

/// Its ranges count from the start of the piece.
struct Tree::Parsed {
  Parsed(std::string_view text, const TSTree* old) : tree(parse(text, old), ts_tree_delete) {
    Cursor cursor(ts_tree_root_node(tree.get()));
    for (bool found = ts_tree_cursor_goto_first_child(&cursor); found;
         found = ts_tree_cursor_goto_next_sibling(&cursor)) {
      const TSNode node = ts_tree_cursor_current_node(&cursor);
      nodes.push_back(node);
      statements.push_back({kind_of(node), range_of(node)});
      is_complete = is_complete && !is_unclosed_metadata(node) && range_of(node).end < text.size();
    }
    is_complete = is_complete && text.ends_with('\n');
  }

  TreePtr tree;
  std::vector<TSNode> nodes;
  std::vector<Statement> statements;
  /// False if the text after the piece could change how it parses, as that after an open `/*` does.
  bool is_complete = true;
};

Tree::Tree(std::string_view text) {
  while (parsed_size() < text.size()) parse_next_piece(text, parsed_size() + piece_bytes);
}

Tree::Tree(const Tree& old, std::string_view old_text, Change change, std::string_view text) {
  statements_.reserve(old.statements_.size());
  auto next = old.pieces_.begin();
  for (; next != old.pieces_.end() && next->range.end <= change.replaced.begin && next->parsed->is_complete; ++next)
    append(next->parsed, next->range.size());

  // Unsigned offsets wrap, so this also serves when the text has shrunk.
  const Offset growth = change.size - change.replaced.size();
  if (next != old.pieces_.end() && next->range.contains(change.replaced) && change.size < piece_bytes) {
    const std::string_view piece = TextRange{next->range.begin, next->range.end + growth}.in(text);
    const Change inside{change.replaced.shifted(-next->range.begin), change.size};
    const TreePtr edited = edited_copy(*next->parsed->tree, next->range.in(old_text), inside, piece);
    auto parsed = std::make_shared<const Parsed>(piece, edited.get());
    if (parsed->is_complete || next->range.end == old_text.size()) append(std::move(parsed), piece.size());
  }

  while (parsed_size() < text.size()) {
    while (next != old.pieces_.end() &&
           (next->range.begin < change.replaced.end || next->range.begin + growth < parsed_size()))
      ++next;
    const Offset reusable = next == old.pieces_.end() ? text.size() : next->range.begin + growth;
    if (reusable == parsed_size()) {
      append(next->parsed, next->range.size());
    } else {
      parse_next_piece(text, std::min(reusable, parsed_size() + piece_bytes));
    }
  }
}

Tree::Tree(Tree&&) noexcept = default;
Tree::~Tree() = default;

void Tree::append(std::shared_ptr<const Parsed> parsed, Offset size) {
  const Offset begin = parsed_size();
  const size_t first_statement = statements_.size();
  for (const auto [kind, range] : parsed->statements) statements_.push_back({kind, range.shifted(begin)});
  pieces_.push_back({{begin, begin + size}, first_statement, std::move(parsed)});
}

void Tree::parse_next_piece(std::string_view text, Offset wanted_end) {
  const std::string_view rest = text.substr(parsed_size());
  for (size_t size = wanted_end - parsed_size();; size *= 2) {
    size = std::min(rest.find('\n', size - 1), rest.size() - 1) + 1;
    auto parsed = std::make_shared<const Parsed>(rest.substr(0, size), nullptr);
    if (parsed->is_complete || size == rest.size()) return append(std::move(parsed), size);
  }
}

std::vector<TextRange> Tree::faults() const {
  std::vector<TextRange> ranges;
  for (size_t statement = 0; statement < statements_.size(); ++statement)
    for (const Node& node : nodes_of(statement))
      if (node.is_fault()) ranges.push_back(node.range);
  return ranges;
}

Nodes Tree::nodes_of(size_t statement) const {
  Nodes nodes;
  std::vector<size_t> open;
  const Piece& piece = *std::prev(std::ranges::upper_bound(pieces_, statement, {}, &Piece::first_statement));
  Cursor cursor(piece.parsed->nodes[statement - piece.first_statement]);
  do {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    const NodeKind kind = open.empty() ? statements_[statement].kind : kind_of(node);
    open.push_back(nodes.size());
    nodes.push_back(
        {kind, field_named(ts_tree_cursor_current_field_name(&cursor)), range_of(node).shifted(piece.range.begin)});
    if (ts_tree_cursor_goto_first_child(&cursor)) continue;
    do {
      nodes[open.back()].descendant_count = nodes.size() - open.back() - 1;
      open.pop_back();
    } while (!open.empty() && !ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor));
  } while (!open.empty());
  link_parents(nodes);
  return nodes;
}

}  // namespace gfxasm::syntax
