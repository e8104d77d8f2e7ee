// Compares an instruction as written with each form that the database has for it.
#pragma once

#include <vector>

#include "diagnose/refusals/line.h"

namespace gfxasm::refusals {

enum class Flaw : std::uint8_t {
  TooFew,
  TooMany,
  /// The target has no such register, or no such file.
  AbsentRegister,
  /// The wrong register file, a constant for a register, or the reverse.
  Kind,
  Reversed,
  Half,
  /// A lane mask of the other wave size.
  Mask,
  Width,
  PastLast,
  Alignment,
  MixedFiles,
  /// `-`, `|...|` or `sext()`.
  SourceModifier,
  Literal,
  Range,
  /// No form of the instruction has it.
  ForeignModifier,
  /// Only other forms have it.
  ModifierOfOtherForm,
  RepeatedModifier,
  MissingModifier,
  ModifierValue,
};

struct Mismatch {
  Flaw flaw = Flaw::Kind;
  /// Null if something is missing.
  const Part* part = nullptr;
  const isa::Operand* operand = nullptr;
  const isa::Modifier* modifier = nullptr;
  /// What it repeats, or must share a file with.
  const Part* other = nullptr;
};

struct Fit {
  const isa::Form* form = nullptr;
  /// What each written operand is taken for; null for one too many.
  std::vector<const isa::Operand*> slots;
  /// They belong in front of the written operand `gap`.
  std::vector<const isa::Operand*> missing;
  size_t gap = 0;
  /// False if the missing or extra operands could as well be at another place.
  bool is_gap_plain = true;
  std::vector<Mismatch> mismatches;
  /// How unlikely it is that this form was meant.
  int cost = 0;

  /// Null if the part fits.
  const Mismatch* mismatch_of(const Part* part) const;
  bool has_wrong_count() const { return !mismatches.empty() && mismatches[0].flaw <= Flaw::TooMany; }
};

/// A clause with its fits, the best first. There are none if the target has no such form.
struct Reading {
  Reading(const Line& whole, const Clause& instruction);

  const Line& line;
  const Clause& clause;
  std::vector<Fit> fits;

  const Fit& best() const { return fits.front(); }
};

}  // namespace gfxasm::refusals
