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
  /// The line end at which the current statement ends. LLVM reads a descriptor or metadata as one statement, which has
  /// no end if it is never closed.
  std::optional<Offset> end_of_statement() const;

 private:
  Verdict judge_casualty(const Casualty& casualty);
  bool nests_too_deep();
  /// On the statement of the main file that led here.
  void blame_outermost(FaultKind kind, std::string_view message);
  /// Empty if none is.
  std::string limit_passed() const;

  Run& run_;
  size_t form_count_ = 0;
  size_t expanded_forms_ = 0;
  bool was_in_expansion_ = false;
  /// True from LLVM's refusal to nest macros deeper until the outermost one has ended. A macro that calls itself twice
  /// would otherwise meet that refusal a million times.
  bool is_leaving_recursion_ = false;
};

}  // namespace gfxasm::mc
