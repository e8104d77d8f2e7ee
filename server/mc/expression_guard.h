#pragma once

#include <llvm/MC/MCStreamer.h>

#include <vector>

#include "mc/run.h"

namespace gfxasm::mc {

/// Refuses symbols whose definitions lead to so many others that LLVM would hang or overflow its stack on them.
///
/// It is a streamer because only a streamer can look inside AMDGPU's own expressions, such as `max(a, b)`.
class ExpressionGuard final : private llvm::MCStreamer {
 public:
  ExpressionGuard(Run& run, llvm::MCContext& context) : MCStreamer(context), run_(run) {}

  /// For a term of the current statement. A refusal stops the run.
  bool allows(const llvm::MCExpr& term);

  /// The symbols in `value` may get their definitions later.
  void add_assignment(const llvm::MCExpr& value);
  /// Before layout. A refusal adds a fault on the assignment.
  bool allows_assignments();

 private:
  /// Empty if `value` is within the limits.
  std::string limit_passed_by(const llvm::MCExpr& value);

  void visitUsedSymbol(const llvm::MCSymbol& symbol) override;
  bool emitSymbolAttribute(llvm::MCSymbol*, llvm::MCSymbolAttr) override { return false; }
  void emitCommonSymbol(llvm::MCSymbol*, std::uint64_t, llvm::Align) override {}

  Run& run_;
  std::vector<std::pair<const llvm::MCExpr*, Span>> assignments_;
  std::uint64_t definitions_read_ = 0;
  std::uint64_t depth_ = 0;
  bool is_too_deep_ = false;
};

}  // namespace gfxasm::mc
