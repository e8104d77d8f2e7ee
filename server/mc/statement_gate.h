#pragma once

#include "mc/run.h"

namespace gfxasm::mc {

/// Decides at the start of each statement whether LLVM may run it: not if it killed an earlier attempt, and not past
/// a limit. It adds the fault that says so.
class StatementGate {
 public:
  enum class Verdict : std::uint8_t { Run, Skip, Stop };

  explicit StatementGate(Run& run) : run_(run) {}

  Verdict judge(llvm::MCContext& context);

 private:
  Verdict judge_casualty(const Casualty& casualty);
  /// Empty if none is.
  std::string limit_passed() const;

  Run& run_;
  /// True from LLVM's refusal to nest macros deeper until the outermost one has ended. A macro that calls itself twice
  /// would otherwise meet that refusal a million times.
  bool is_leaving_recursion_ = false;
};

}  // namespace gfxasm::mc
