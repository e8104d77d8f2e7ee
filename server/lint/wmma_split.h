// Rewrites a WMMA over K=128 as two over K=64, the second of which adds to the result of the first.
#pragma once

#include <array>

#include "diagnose/finding.h"
#include "flow/flow.h"
#include "program/trial.h"

namespace gfxasm {

struct WmmaSplit {
  SpanFix fix;
  /// The two halves as the assembler would read them.
  std::array<Trial, 2> halves;
};

/// The error says why there is none, in words that follow "no fix is offered: ".
Result<WmmaSplit> split_wmma(Inquiry& inquiry, flow::Flow& flow, const Instruction& instruction);

}  // namespace gfxasm
