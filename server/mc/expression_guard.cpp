#include "mc/expression_guard.h"

#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCSymbol.h>

#include "base/format.h"
#include "program/limits.h"

namespace gfxasm::mc {

void ExpressionGuard::visitUsedSymbol(const llvm::MCSymbol& symbol) {
  // LLVM reports a cycle itself.
  if (!symbol.isVariable() || symbol.isResolving()) return;
  is_too_deep_ = is_too_deep_ || depth_ == limits::expression_depth;
  if (is_too_deep_ || ++definitions_read_ > limits::definitions_read) return;
  auto& marked = const_cast<llvm::MCSymbol&>(symbol);
  marked.setIsResolving(true);
  ++depth_;
  visitUsedExpr(*symbol.getVariableValue());
  --depth_;
  marked.setIsResolving(false);
}

std::string ExpressionGuard::limit_passed_by(const llvm::MCExpr& value) {
  definitions_read_ = 0;
  is_too_deep_ = false;
  visitUsedExpr(value);
  if (is_too_deep_)
    return formatted("symbols are defined by one another here past the limit of {} levels", limits::expression_depth);
  if (definitions_read_ <= limits::definitions_read) return {};
  return formatted(
      "working this out reads definitions of symbols past the limit of {} times; define each symbol "
      "before it is used, so that it becomes a number",
      limits::definitions_read);
}

bool ExpressionGuard::allows(const llvm::MCExpr& term) {
  if (term.getKind() == llvm::MCExpr::Constant) return true;
  const std::string message = limit_passed_by(term);
  if (!message.empty()) run_.stop_here(message);
  return message.empty();
}

void ExpressionGuard::add_assignment(const llvm::MCExpr& value) {
  if (value.getKind() != llvm::MCExpr::Constant) assignments_.emplace_back(&value, run_.reader.statement());
}

bool ExpressionGuard::allows_assignments() {
  for (const auto& [value, statement] : assignments_) {
    const std::string message = limit_passed_by(*value);
    if (message.empty()) continue;
    run_.faults.add(FaultKind::Limit, statement, statement.range.begin, message);
    return false;
  }
  return true;
}

}  // namespace gfxasm::mc
