// Lists a target's instructions, and compares those of two targets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "isa/instructions.h"

namespace gfxasm {

/// An instruction must pass every test. Case is ignored.
struct InstructionFilter {
  /// Its mnemonic or an alias holds one of these, or fits it as a shell pattern.
  std::vector<std::string> names;
  /// Its description holds each of these.
  std::vector<std::string> phrases;
  /// It takes each of these.
  std::vector<std::string> modifiers;
};

struct ListedInstruction {
  const isa::Instruction* instruction = nullptr;
  /// With `backticks` for code.
  std::string summary;
};

/// Sorted by mnemonic.
std::vector<ListedInstruction> list_instructions(const isa::Target& target, const InstructionFilter& filter);

struct InstructionPair {
  ListedInstruction first;
  ListedInstruction second;
};

struct TargetComparison {
  /// Those that the other target has under no name.
  std::vector<ListedInstruction> only_first;
  std::vector<ListedInstruction> only_second;
  /// The same operation under two names.
  std::vector<InstructionPair> renamed;
  /// One name for two operations.
  std::vector<InstructionPair> changed;
  std::vector<std::string_view> shared;
};

/// A pair is kept if either of its instructions passes the filter.
TargetComparison compare_targets(const isa::Target& first, const isa::Target& second, const InstructionFilter& filter);

}  // namespace gfxasm
