#pragma once

#include <vector>

#include "program/origins.h"

namespace gfxasm {

/// The written text that one run made no code of: what conditionals passed over, and macros that nothing called.
struct Unassembled {
  std::vector<FileRange> always;
  /// Passed over in some expansion, though perhaps not in all.
  std::vector<FileRange> at_times;
};

Unassembled unassembled_text(const Program& program, Origins& origins);

}  // namespace gfxasm
