#pragma once

#include "ide/snapshot.h"

namespace gfxasm {

/// In the order in which hints at one place are shown.
enum class HintKind : std::uint8_t {
  Register,
  Constant,
  BranchTarget,
  Instruction,
  Ready,
  LiveRegisters,
  Address,
  Parameter
};

struct InlayHintOptions {
  bool registers = true;
  bool constants = true;
  bool parameter_names = true;
  bool branch_targets = true;
  bool instructions = true;
  bool addresses = false;
  bool waits = true;
  bool live_registers = false;

  bool operator==(const InlayHintOptions&) const = default;
};

struct InlayHint {
  Offset offset = 0;
  HintKind kind = HintKind::Register;
  std::string label;
};

/// The hints that stand in `range` of `file`, in order. A line that is assembled more than once shows its first values.
std::vector<InlayHint> inlay_hints(Snapshot& snapshot, const SourcePtr& file, TextRange range,
                                   const InlayHintOptions& options);

}  // namespace gfxasm
