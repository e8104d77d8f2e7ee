// What each word is, as far as syntax can tell, for navigation and semantic highlighting.
#pragma once

#include "syntax/document.h"

namespace gfxasm::syntax {

enum class TokenKind : std::uint8_t {
  /// Or a macro call.
  Mnemonic,
  /// Or a call of a macro whose name starts with a dot.
  Directive,
  Register,
  Modifier,
  /// `hwreg` in `hwreg(...)`.
  Function,
  /// Any other name, also a symbolic operand such as `HW_REG_MODE` and a flag that the grammar does not know.
  SymbolUse,
  SymbolDefinition,
  LabelDefinition,
  NumericLabel,
  NumericLabelReference,
  MacroDefinition,
  ParameterDefinition,
  /// A substitution, with its backslash.
  ParameterUse,
  /// `size` in the macro call `load size=4`.
  ArgumentName,
  /// Without its quotes.
  IncludePath,
  Number,
  String,
  /// A block comment may span lines.
  Comment,
};

struct Token {
  TokenKind kind = TokenKind::SymbolUse;
  TextRange range;
  /// The whole of what this is a piece of: `v[a:b]` for its `v`, or the pasted word. Otherwise `range`.
  TextRange whole;
  /// A piece of a word that is pasted together in a macro. A literal piece has the kind of the whole word.
  bool is_pasted = false;
  /// The parameter of an enclosing macro or `.irp` that a substitution names. Also set for a bare name that spells
  /// one, which `.altmacro` substitutes.
  std::optional<TextRange> parameter;
};

/// The tokens that overlap `range`, in order. They never overlap each other, and punctuation is left out.
std::vector<Token> tokens_in(const Document& document, TextRange range);

/// The token that holds `offset`, or else ends at it.
std::optional<Token> token_at(const Document& document, Offset offset);

/// The parameter of an enclosing macro or `.irp` that `name` would stand for at `offset`. The outermost wins, since a
/// macro's body is substituted before any macro inside it is defined.
std::optional<TextRange> parameter_named(const Document& document, Offset offset, std::string_view name);

}  // namespace gfxasm::syntax
