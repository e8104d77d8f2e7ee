// The layer syntax/ knows how assembly is written, and nothing of chips, of what assembles or of any editor.
// This file is its only door to Tree-sitter. Features use document.h and line_context.h instead.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/text_range.h"

namespace gfxasm::syntax {

/// The named nodes of grammar/grammar.js, and the punctuation that features look for.
enum class NodeKind : std::uint8_t {
  Other,
  Comment,
  Invalid,
  Unfinished,
  // Statements
  Label,
  Instruction,
  VopdPair,
  Assignment,
  Directive,
  Include,
  MacroStart,
  MacroEnd,
  ConditionalStart,
  ConditionalBranch,
  ConditionalEnd,
  RepeatStart,
  RepeatEnd,
  DescriptorStart,
  DescriptorField,
  DescriptorEnd,
  Metadata,
  ListingHeader,
  ListingLabel,
  // Their parts
  Mnemonic,
  DirectiveName,
  Parameter,
  Qualifier,
  Yaml,
  Address,
  Comma,
  Register,
  RegisterRange,
  RegisterFile,
  RegisterHalf,
  Negated,
  Absolute,
  List,
  Modifier,
  ModifierName,
  KeywordArgument,
  BracketedText,
  Specifier,
  Fragment,
  // Expressions, which stay last
  Identifier,
  Substitution,
  Concatenation,
  Number,
  NumericLabelReference,
  Character,
  String,
  Call,
  Relocation,
  Unary,
  Binary,
  Parenthesized,
};

/// What a node is to its parent. Only the fields that features look for are told apart.
enum class Field : std::uint8_t { None, Name, Value, Path, File, Function };

struct Node {
  NodeKind kind = NodeKind::Other;
  Field field = Field::None;
  TextRange range;
  /// Null for the statement itself.
  const Node* parent = nullptr;
  /// How many nodes follow that lie inside this one.
  std::uint32_t descendant_count = 0;

  bool is_fault() const { return kind == NodeKind::Invalid || kind == NodeKind::Unfinished; }
  /// In order, without comments and without the empty mark of something unfinished.
  std::vector<const Node*> children() const;
  /// The first such child, or null.
  const Node* child(Field wanted) const;
  const Node* child(NodeKind wanted) const;
  /// The node itself and all that lies inside it, parents first.
  std::span<const Node> subtree() const { return {this, descendant_count + 1}; }
};

/// One statement's nodes, parents first, so that no walk needs recursion. They point at each other: do not copy it.
using Nodes = std::vector<Node>;

/// A child of the root: a statement, a label, a comment outside any statement, or a stray token.
struct Statement {
  NodeKind kind = NodeKind::Other;
  TextRange range;
};

/// The text `replaced` of an old version became `size` other bytes.
struct Change {
  TextRange replaced;
  Offset size = 0;
};

/// The syntax tree of one version of a text. It never changes, so threads may share it.
class Tree {
 public:
  explicit Tree(std::string_view text);
  /// Parses `text`, reusing what `change` left alone of `old`, the tree of `old_text`.
  Tree(const Tree& old, std::string_view old_text, Change change, std::string_view text);
  Tree(Tree&&) noexcept;
  ~Tree();

  const std::vector<Statement>& statements() const { return statements_; }
  Nodes nodes_of(size_t statement) const;
  /// Where the error nodes are: stray tokens, and the empty marks of what a line left unfinished.
  std::vector<TextRange> faults() const;

 private:
  struct Parsed;
  /// Whole lines that are parsed on their own, so that an edit costs the same in a text of any size.
  struct Piece {
    TextRange range;
    size_t first_statement = 0;
    std::shared_ptr<const Parsed> parsed;
  };

  Offset parsed_size() const { return pieces_.empty() ? 0 : pieces_.back().range.end; }
  void append(std::shared_ptr<const Parsed> parsed, Offset size);
  void parse_next_piece(std::string_view text, Offset wanted_end);

  std::vector<Piece> pieces_;
  std::vector<Statement> statements_;
};

}  // namespace gfxasm::syntax
