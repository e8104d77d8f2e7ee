#pragma once

#include <optional>

#include "diagnose/finding.h"

namespace gfxasm {

/// Where a branch is meant to go, as its text says, whatever was encoded.
struct BranchTarget {
  /// The operand.
  Span place;
  const SymbolDefinition* label = nullptr;
  /// From the start of the section.
  std::int64_t offset_bytes = 0;
};

/// Nothing unless `instruction` is a branch or a call that names one label of its own section.
std::optional<BranchTarget> branch_target(Inquiry& inquiry, const Instruction& instruction);

/// Gives `finding`, which is on a branch that does not reach, the distance and an untried long jump as its fix.
void explain_far_branch(Inquiry& inquiry, Finding& finding);

}  // namespace gfxasm
