#include "syntax/line_context.h"

#include <algorithm>

#include "base/lexical.h"
#include "syntax/tree.h"

namespace gfxasm::syntax {
namespace {

/// A line with a letter put in at the cursor where no word is, so that the cursor always lies in some node.
class MarkedLine {
 public:
  MarkedLine(std::string_view line, Offset cursor) : line_(line), marked_(line), cursor_(cursor), probe_(cursor) {
    const bool follows_group = cursor > 0 && (line[cursor - 1] == ']' || line[cursor - 1] == ')');
    const bool follows_word = cursor > 0 && is_word_character(line[cursor - 1]);
    if (follows_group || follows_word) {
      probe_ = cursor - 1;
    } else if (word_from(line, cursor).empty()) {
      marked_.insert(cursor, "x");
    }
  }

  const std::string& marked() const { return marked_; }
  bool holds_cursor(TextRange range) const { return range.contains(probe_); }
  bool precedes_cursor(TextRange range) const { return range.end <= probe_; }
  /// True if `group` ends with the bracket that the cursor follows.
  bool is_just_closed(TextRange group) const {
    return probe_ < cursor_ && group.end == cursor_ && !is_word_character(line_[probe_]);
  }

  LineText text_of(TextRange range) const {
    const TextRange original{unmarked(range.begin), unmarked(range.end)};
    return {original, std::string(original.in(line_))};
  }

 private:
  Offset unmarked(Offset offset) const { return offset > cursor_ ? offset - (marked_.size() - line_.size()) : offset; }

  std::string_view line_;
  std::string marked_;
  Offset cursor_;
  /// A byte of the token that the cursor belongs to.
  Offset probe_;
};

LineStatement statement_of(const Node& node, const MarkedLine& line) {
  std::vector<const Node*> children = node.children();
  if (children.empty() || node.kind == NodeKind::Label) return {};
  if (node.kind == NodeKind::Assignment && children[0]->kind != NodeKind::DirectiveName)
    children.erase(children.begin());
  LineStatement statement{.mnemonic = line.text_of(children[0]->range)};
  for (size_t index = 1; index < children.size(); ++index) {
    const Node& child = *children[index];
    const Node& before = *children[index - 1];
    if (child.kind == NodeKind::Comma) continue;
    auto [range, text] = line.text_of(child.range);
    const Separator separator = before.kind == NodeKind::Comma         ? Separator::Comma
                                : before.range.end < child.range.begin ? Separator::Space
                                                                       : Separator::None;
    const Node* name = child.kind == NodeKind::Modifier ? child.child(Field::Name) : nullptr;
    statement.parts.push_back({range, std::move(text), separator, name ? line.text_of(name->range).text : ""});
  }
  return statement;
}

/// The node of the statement, or of the half of a pair, that holds the cursor.
const Node& read_halves(const Nodes& nodes, const MarkedLine& line, LineContext& context) {
  const Node& root = nodes.front();
  if (root.kind != NodeKind::VopdPair) return root;
  const std::vector<const Node*> children = root.children();
  const Node& first = *children.front();
  const Node& second = *children.back();
  if (second.kind != NodeKind::Instruction) return first;
  const bool is_in_second = line.holds_cursor(second.range);
  (is_in_second ? context.first_half : context.second_half) = statement_of(is_in_second ? first : second, line);
  return is_in_second ? second : first;
}

void find_part(const Node& statement, const MarkedLine& line, Offset cursor, LineContext& context) {
  const std::vector<LinePart>& parts = context.statement.parts;
  for (const Node* child : statement.children()) {
    if (!line.holds_cursor(child->range)) continue;
    const TextRange range = line.text_of(child->range).range;
    const auto found = std::ranges::find(parts, range, &LinePart::range);
    if (found == parts.end() || !range.touches(cursor)) return;
    context.part = found - parts.begin();
    context.operand_index =
        std::count_if(parts.begin(), found, [](const LinePart& part) { return part.modifier.empty(); });
  }
}

/// Splits what the brackets of `node` hold at `separator`. Nothing if the cursor is not between them.
std::optional<LineGroup> group_of(const Node& node, std::string_view separator, const MarkedLine& line) {
  const std::vector<const Node*> children = node.children();
  const size_t opening = node.kind == NodeKind::List ? 0 : 1;
  if (children.size() <= opening || !line.precedes_cursor(children[opening]->range) || line.is_just_closed(node.range))
    return std::nullopt;
  LineGroup group{.name = opening == 0 ? "" : line.text_of(children[0]->range).text};
  std::vector<TextRange> items{{children[opening]->range.end, children[opening]->range.end}};
  for (const Node* child : std::span(children).subspan(opening + 1)) {
    const std::string_view text = child->range.in(line.marked());
    if (child->kind == NodeKind::Other && (text == "]" || text == ")")) break;
    if (text == separator) {
      items.push_back({child->range.end, child->range.end});
      if (line.precedes_cursor(child->range)) ++group.index;
    } else {
      items.back() = {items.back().empty() ? child->range.begin : items.back().begin, child->range.end};
    }
  }
  for (const TextRange item : items) group.items.push_back(line.text_of(item));
  return group;
}

bool is_new_name(const Node& node) {
  if (node.kind == NodeKind::Qualifier) return true;
  if (node.field != Field::Name) return false;
  const NodeKind owner = node.parent->kind;
  return owner == NodeKind::Label || owner == NodeKind::Assignment || owner == NodeKind::MacroStart ||
         owner == NodeKind::Parameter;
}

/// Notes what `node`, which holds the cursor, says of it, unless a node further in has said so already.
std::optional<Place> read_ancestor(const Node& node, const MarkedLine& line, LineContext& context) {
  const auto enter = [&](std::optional<LineGroup>& group, std::string_view separator) {
    if (!group) group = group_of(node, separator, line);
    return group.has_value();
  };
  switch (node.kind) {
    case NodeKind::Comment: return Place::Comment;
    case NodeKind::Substitution: return Place::Substitution;
    case NodeKind::String: return node.field == Field::Path ? Place::IncludePath : Place::String;
    case NodeKind::Call: return enter(context.call, ",") ? std::optional(Place::CallArgument) : std::nullopt;
    case NodeKind::RegisterRange:
      return enter(context.register_range, ":") ? std::optional(Place::RegisterIndex) : std::nullopt;
    case NodeKind::List: enter(context.list, ","); return std::nullopt;
    case NodeKind::Modifier: {
      const Node* name = node.child(Field::Name);
      if (name == nullptr || !line.precedes_cursor(name->range)) return std::nullopt;
      context.modifier = line.text_of(name->range).text;
      return Place::ModifierValue;
    }
    default: return is_new_name(node) ? std::optional(Place::NewName) : std::nullopt;
  }
}

const Node& innermost_at_cursor(const Nodes& nodes, const MarkedLine& line) {
  return *std::find_if(nodes.rbegin(), nodes.rend(), [&](const Node& node) { return line.holds_cursor(node.range); });
}

void replace_file_name(std::string_view line, Offset cursor, LineContext& context) {
  const size_t begin = line.find_last_of("\"/", cursor - 1) + 1;
  context.replaced = TextRange::between(begin, std::min(line.find_first_of("\"/", cursor), line.size()));
}

void read_statement(const Nodes& nodes, const MarkedLine& line, Offset cursor, LineContext& context) {
  const Node& statement = read_halves(nodes, line, context);
  context.statement = statement_of(statement, line);
  find_part(statement, line, cursor, context);
  std::optional<Place> place;
  for (const Node* node = &innermost_at_cursor(nodes, line); node != nullptr; node = node->parent) {
    const std::optional<Place> said = read_ancestor(*node, line, context);
    if (!place) place = said;
  }
  context.place = place.value_or(context.part ? Place::Operand : Place::Mnemonic);
}

}  // namespace

LineContext line_context(std::string_view line, Offset cursor) {
  cursor = std::min<size_t>(cursor, line.size());
  const MarkedLine marked(line, cursor);
  const Tree tree(marked.marked());
  LineContext context{.replaced = word_around(line, cursor)};
  const std::vector<Statement>& statements = tree.statements();
  const auto found =
      std::ranges::find_if(statements, [&](const Statement& each) { return marked.holds_cursor(each.range); });
  // A stray word after a statement that takes no more, such as `.endif`, is no mnemonic.
  if (found != statements.end() && found->kind == NodeKind::Invalid)
    context.place = Place::Operand;
  else if (found != statements.end())
    read_statement(tree.nodes_of(found - statements.begin()), marked, cursor, context);
  if (context.place == Place::IncludePath) replace_file_name(line, cursor, context);
  context.typed = line.substr(context.replaced.begin, cursor - context.replaced.begin);
  return context;
}

}  // namespace gfxasm::syntax
