#include "mc/deferred_expressions.h"

#include <llvm/MC/MCAssembler.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCSymbolELF.h>
#include <llvm/MC/MCValue.h>
#include <llvm/Support/Casting.h>

#include "base/format.h"

namespace gfxasm::mc {

void DeferredExpressions::add(Role role, llvm::MCSymbol* symbol, const llvm::MCExpr& value) {
  if (!is_needed_ || llvm::isa<llvm::MCConstantExpr>(value) || run_.progress.statement == Progress::in_layout) return;
  entries_.push_back({role, symbol, &value, run_.statement_number, run_.reader.statement()});
}

void DeferredExpressions::evaluate_each() {
  for (const Entry& entry : entries_) {
    run_.progress.statement = entry.statement_number;
    llvm::MCValue ignored;
    entry.value->evaluateAsRelocatable(ignored, nullptr);
  }
}

void DeferredExpressions::refuse(const Entry& entry, std::string_view what) {
  run_.faults.add(
      FaultKind::Layout, entry.statement, entry.statement.range.begin,
      formatted("the {} of '{}' does not come to a number", what, std::string_view(entry.symbol->getName())));
}

void DeferredExpressions::remove_unwritable(const llvm::MCAssembler& assembler) {
  for (const Entry& entry : entries_) {
    run_.progress.statement = entry.statement_number;
    auto* const symbol = static_cast<llvm::MCSymbolELF*>(entry.symbol);
    std::int64_t size = 0;
    llvm::MCValue value;
    if (entry.role == Role::Size && symbol->getSize() == entry.value &&
        !entry.value->evaluateKnownAbsolute(size, assembler)) {
      refuse(entry, "size");
      symbol->setSize(nullptr);
    } else if (entry.role == Role::Assignment && !symbol->isTemporary() && symbol->isRegistered() &&
               symbol->isVariable() && !entry.value->evaluateAsValue(value, assembler)) {
      refuse(entry, "value");
      symbol->setVariableValue(llvm::MCConstantExpr::create(0, assembler.getContext()));
    }
  }
  run_.progress.statement = Progress::in_layout;
}

}  // namespace gfxasm::mc
