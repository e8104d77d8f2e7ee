#include "syntax/tokens.h"

#include <algorithm>

#include "base/lexical.h"

namespace gfxasm::syntax {
namespace {

/// Keeps the search for a parameter from growing with absurd nesting.
constexpr int most_blocks_searched = 100;

/// What a name is, by where it stands.
TokenKind role_of(const Node& name) {
  if (name.field == Field::Function) return TokenKind::Function;
  if (name.field == Field::File) return TokenKind::Register;
  if (name.field != Field::Name || name.parent == nullptr) return TokenKind::SymbolUse;
  switch (name.parent->kind) {
    case NodeKind::Instruction: return TokenKind::Mnemonic;
    case NodeKind::Directive: return TokenKind::Directive;
    case NodeKind::Modifier: return TokenKind::Modifier;
    case NodeKind::Assignment: return TokenKind::SymbolDefinition;
    case NodeKind::Label:
    case NodeKind::ListingLabel: return TokenKind::LabelDefinition;
    case NodeKind::MacroStart: return TokenKind::MacroDefinition;
    case NodeKind::Parameter: return TokenKind::ParameterDefinition;
    case NodeKind::KeywordArgument: return TokenKind::ArgumentName;
    default: return TokenKind::SymbolUse;
  }
}

std::optional<TokenKind> kind_of_leaf(const Node& node) {
  switch (node.kind) {
    case NodeKind::Comment: return TokenKind::Comment;
    case NodeKind::Mnemonic: return TokenKind::Mnemonic;
    case NodeKind::DirectiveName: return TokenKind::Directive;
    case NodeKind::Register:
    case NodeKind::RegisterFile:
    case NodeKind::RegisterHalf: return TokenKind::Register;
    case NodeKind::ModifierName: return TokenKind::Modifier;
    case NodeKind::Identifier: return role_of(node);
    case NodeKind::Fragment: return role_of(node.parent != nullptr ? *node.parent : node);
    case NodeKind::Substitution: return TokenKind::ParameterUse;
    case NodeKind::NumericLabelReference: return TokenKind::NumericLabelReference;
    case NodeKind::Number: return node.field == Field::Name ? TokenKind::NumericLabel : TokenKind::Number;
    case NodeKind::Address:
    case NodeKind::Character: return TokenKind::Number;
    default: return std::nullopt;
  }
}

class Tokenizer {
 public:
  Tokenizer(const Document& document, std::vector<Token>& tokens) : document_(document), tokens_(tokens) {}

  void read(const Nodes& nodes) {
    for (size_t index = 0; index < nodes.size(); ++index) {
      const Node& node = nodes[index];
      if (node.kind == NodeKind::String) {
        read_string(node);
        index += node.descendant_count;
      } else if (const std::optional<TokenKind> kind = kind_of_leaf(node)) {
        read_leaf(node, *kind);
      }
    }
  }

 private:
  void read_leaf(const Node& node, TokenKind kind) {
    Token token{.kind = kind, .range = node.range, .whole = node.range};
    token.is_pasted = kind != TokenKind::Comment && node.parent && node.parent->kind == NodeKind::Concatenation;
    if (token.is_pasted || node.kind == NodeKind::RegisterFile || node.kind == NodeKind::RegisterHalf)
      token.whole = node.parent->range;
    if (kind == TokenKind::ParameterUse) token.parameter = parameter_of(node);
    if (node.kind == NodeKind::Identifier && (kind == TokenKind::SymbolUse || kind == TokenKind::SymbolDefinition))
      token.parameter = parameter_of(node);
    tokens_.push_back(token);
  }

  /// In a string, `\name` is a substitution only if there is such a parameter; otherwise it starts with an escape.
  void read_string(const Node& string) {
    TextRange rest = string.range;
    const TokenKind kind = string.field == Field::Path ? TokenKind::IncludePath : TokenKind::String;
    if (kind == TokenKind::IncludePath) {
      ++rest.begin;
      if (string.subtree().back().kind != NodeKind::Unfinished) --rest.end;
    }
    const size_t first = tokens_.size();
    const auto add_text = [&](Offset end) {
      if (end > rest.begin) tokens_.push_back({kind, {rest.begin, end}, string.range});
    };
    for (const Node* child : string.children()) {
      const std::optional<TextRange> parameter =
          text_of(*child).starts_with('\\') ? parameter_of(*child) : std::nullopt;
      if (!parameter) continue;
      add_text(child->range.begin);
      tokens_.push_back({TokenKind::ParameterUse, child->range, string.range, true, parameter});
      rest.begin = child->range.end;
    }
    const bool is_pasted = tokens_.size() > first;
    add_text(rest.end);
    for (Token& token : std::span(tokens_).subspan(first)) token.is_pasted = is_pasted;
  }

  std::string_view text_of(const Node& node) const { return node.range.in(document_.text()); }

  std::optional<TextRange> parameter_of(const Node& use) const {
    return parameter_named(document_, use.range.begin, text_of(use).substr(text_of(use).starts_with('\\') ? 1 : 0));
  }

  const Document& document_;
  std::vector<Token>& tokens_;
};

}  // namespace

std::vector<Token> tokens_in(const Document& document, TextRange range) {
  std::vector<Token> tokens;
  Tokenizer tokenizer(document, tokens);
  const std::vector<Statement>& statements = document.tree().statements();
  for (size_t index = document.statement_from(range.begin);
       index < statements.size() && statements[index].range.begin < range.end; ++index)
    tokenizer.read(document.tree().nodes_of(index));
  std::erase_if(tokens, [&](const Token& token) { return !token.range.overlaps(range); });
  return tokens;
}

std::optional<Token> token_at(const Document& document, Offset offset) {
  const std::vector<Token> tokens = tokens_in(document, {offset == 0 ? 0 : offset - 1, offset + 1});
  return tokens.empty() ? std::nullopt : std::optional(tokens.back());
}

std::optional<TextRange> parameter_named(const Document& document, Offset offset, std::string_view name) {
  std::optional<TextRange> found;
  const Block* block = document.blocks().at(offset);
  for (int count = 0; block && count < most_blocks_searched; block = document.blocks().parent_of(*block), ++count) {
    if (block->opening.contains(offset)) continue;
    for (const MacroParameter& parameter : block->parameters)
      if (parameter.name.in(document.text()) == name) found = parameter.name;
  }
  return found;
}

}  // namespace gfxasm::syntax
