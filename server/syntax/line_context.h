// What the cursor is in, from its line alone, for completion and signature help on half-typed lines.
// A line cannot show that it lies inside a block comment or metadata; `Document` can.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text_range.h"

namespace gfxasm::syntax {

/// The innermost thing that holds the cursor.
enum class Place : std::uint8_t {
  Comment,
  String,
  /// Between the quotes of `.include` or `.incbin`.
  IncludePath,
  /// Where a mnemonic, directive or macro name goes: first on the line, after labels, or after `::`.
  Mnemonic,
  /// A name that the line defines: a label, a symbol being set, a macro or its parameter.
  NewName,
  /// An operand, a modifier's name, or a directive's argument.
  Operand,
  /// After `name:`, also inside its list.
  ModifierValue,
  /// Inside `name(`.
  CallArgument,
  /// Inside `v[`.
  RegisterIndex,
  /// After a backslash.
  Substitution,
};

enum class Separator : std::uint8_t { None, Space, Comma };

struct LineText {
  TextRange range;
  std::string text;
};

/// An operand or a modifier.
struct LinePart {
  TextRange range;
  std::string text;
  /// What stands between it and the part or mnemonic before it.
  Separator separator = Separator::None;
  /// `offset` for `offset:4`, and `glc` for `glc`; empty for an operand. A flag that the grammar does not know, or that
  /// is half typed, looks like an operand that follows a space.
  std::string modifier;
};

/// An instruction, a macro call or a directive. For `name = value` the mnemonic is `=`.
struct LineStatement {
  LineText mnemonic;
  std::vector<LinePart> parts;
};

/// Brackets that hold the cursor.
struct LineGroup {
  /// `hwreg` for `hwreg(`, `v` for `v[`, and empty for a list.
  std::string name;
  /// The cursor's item is among them, even if it is empty.
  std::vector<LineText> items;
  size_t index = 0;
};

/// Ranges are offsets into the line.
struct LineContext {
  Place place = Place::Mnemonic;
  /// What a completion replaces: the whole word at the cursor, which may be empty. It leaves out the backslash of a
  /// substitution, and the folders of an include path.
  TextRange replaced;
  /// The part of `replaced` before the cursor.
  std::string typed;

  /// The statement, or the half of a VOPD pair, that holds the cursor.
  LineStatement statement;
  /// The half before `::`, when the cursor is after it.
  std::optional<LineStatement> first_half;
  /// The half after `::`, when the cursor is before it.
  std::optional<LineStatement> second_half;

  /// The cursor's part in `statement.parts`, which is empty if nothing of it is typed yet. None at the mnemonic.
  std::optional<size_t> part;
  /// How many of the parts before the cursor's are not modifiers.
  size_t operand_index = 0;

  /// The modifier whose value holds the cursor, at any depth: `offset` in `offset:swizzle(`.
  std::string modifier;
  /// The innermost of each kind around the cursor.
  std::optional<LineGroup> call;
  std::optional<LineGroup> list;
  std::optional<LineGroup> register_range;
};

/// `line` is without its line end, and `cursor` is a byte offset into it. Takes any text.
LineContext line_context(std::string_view line, Offset cursor);

}  // namespace gfxasm::syntax
