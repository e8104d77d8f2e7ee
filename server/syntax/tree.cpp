#include "syntax/tree.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <map>

extern "C" const TSLanguage* tree_sitter_amdgpu();

namespace gfxasm::syntax {
namespace {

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

TSTree* parse(std::string_view text, const TSTree* old) {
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

struct Tree::State {
  TreePtr tree{nullptr, ts_tree_delete};
  std::vector<TSNode> statements;
};

Tree::Tree(std::string_view text) : state_(std::make_unique<State>()) {
  state_->tree.reset(parse(text, nullptr));
  list_statements();
}

Tree::Tree(const Tree& old, std::string_view old_text, Change change, std::string_view text)
    : state_(std::make_unique<State>()) {
  const Offset begin = change.replaced.begin;
  const TSPoint start = point_after({}, text.substr(0, begin));
  const TSInputEdit edit{.start_byte = begin,
                         .old_end_byte = change.replaced.end,
                         .new_end_byte = begin + change.size,
                         .start_point = start,
                         .old_end_point = point_after(start, change.replaced.in(old_text)),
                         .new_end_point = point_after(start, text.substr(begin, change.size))};
  const TreePtr edited(ts_tree_copy(old.state_->tree.get()), ts_tree_delete);
  ts_tree_edit(edited.get(), &edit);
  state_->tree.reset(parse(text, edited.get()));
  list_statements();
}

Tree::Tree(Tree&&) noexcept = default;
Tree::~Tree() = default;

void Tree::list_statements() {
  Cursor cursor(ts_tree_root_node(state_->tree.get()));
  for (bool found = ts_tree_cursor_goto_first_child(&cursor); found;
       found = ts_tree_cursor_goto_next_sibling(&cursor)) {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    state_->statements.push_back(node);
    statements_.push_back({kind_of(node), range_of(node)});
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
  Cursor cursor(state_->statements[statement]);
  do {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    const NodeKind kind = open.empty() ? statements_[statement].kind : kind_of(node);
    open.push_back(nodes.size());
    nodes.push_back({kind, field_named(ts_tree_cursor_current_field_name(&cursor)), range_of(node)});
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
