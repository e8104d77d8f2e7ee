// Decides between the guesses at each line by assembling them, all in one run.
#pragma once

#include <deque>
#include <optional>

#include "diagnose/finding.h"
#include "diagnose/refusals/causes.h"

namespace gfxasm::refusals {

/// One distinct refusal.
struct Case {
  Case(const Program& program, const Fault& fault, Symbols symbols)
      : line(program.text(fault.statement), program.target, std::move(symbols), program.string(fault.message),
             fault.offset - fault.statement.range.begin) {}

  Line line;
  Effort effort = Effort::Least;
  /// The cause that was borne out, with the mends that assembled. Nothing if LLVM's words must do.
  std::optional<Cause> verdict;
};

/// Fills in the verdicts. Cases of least effort get no experiment, and so no mend.
void judge(Inquiry& inquiry, std::deque<Case>& cases);

}  // namespace gfxasm::refusals
