#pragma once

#include <string>
#include <vector>

#include "diagnose/refusals/part.h"
#include "isa/instructions.h"

namespace gfxasm::refusals {

/// One instruction. A line with `::` has two.
struct Clause {
  TextRange range;
  TextRange mnemonic;
  /// The mnemonic as it was typed.
  std::string_view name;
  isa::ResolvedMnemonic resolved;
  std::vector<Part> operands;
  std::vector<Part> modifiers;

  /// Null if it is not written.
  const Part* find_modifier(std::string_view modifier) const;
};

/// A refused statement, taken apart. Offsets count from its start.
struct Line {
  Line(std::string_view statement, const isa::Target& for_target, Symbols values, std::string_view message,
       Offset offset);
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;

  /// As it was written.
  std::string_view source;
  /// With blanks in place of block comments.
  std::string text;
  isa::Target target;
  Symbols symbols;
  /// LLVM's message, and where it points.
  std::string_view refusal;
  Offset pointed;
  /// Never empty.
  std::vector<Clause> clauses;

  std::string_view chip() const { return target.chip->name; }
  bool is_pointed_at(const Part& part) const { return part.range.touches(pointed); }
  /// True if LLVM's message says no more than that something is wrong.
  bool has_vague_refusal() const;
};

/// The modifier that `name` spells or negates, as "glc" for "noglc"; empty if no target has it.
std::string_view modifier_spelt(std::string_view name);

/// The same chip with its other wave size, if it has one.
std::optional<isa::Target> in_other_wave_size(isa::Target target);

}  // namespace gfxasm::refusals
