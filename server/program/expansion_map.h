#pragma once

#include <vector>

#include "program/program.h"

namespace gfxasm {

/// A stretch of an expansion that came from one place.
struct ExpansionPiece {
  TextRange expanded;
  /// In the body: the same text, or what was replaced, such as `\name`.
  TextRange in_body;
  /// The argument or the default value that was put in. It has no buffer for plain text and for counters.
  Span argument;
  /// The parameter's name, where an argument was put in or left out.
  Span parameter;
  bool is_substitution = false;
  /// True if `expanded` and `argument` agree byte for byte.
  bool is_verbatim_argument = false;
  /// Counts from 0 in a repetition.
  std::uint32_t iteration = 0;
};

/// Where each byte of one expansion came from. LLVM keeps no such record, so this does the substitution again and
/// checks it against the text that LLVM made. Where the two differ, a line still maps to its line.
struct ExpansionMap {
  /// The buffer that holds the body.
  Index body_buffer = no_index;
  /// In order, without gaps, and never none.
  std::vector<ExpansionPiece> pieces;

  /// The pieces that `range` overlaps, with the empty ones inside it and at its ends.
  std::span<const ExpansionPiece> pieces_in(TextRange range) const;
  /// The text of the body that gave `range`.
  Span body_of(TextRange range) const;
};

ExpansionMap map_expansion(const Program& program, Index buffer);

}  // namespace gfxasm
