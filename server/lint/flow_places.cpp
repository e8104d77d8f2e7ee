#include "lint/flow_places.h"

#include "base/lexical.h"

namespace gfxasm {

Span place_of_access(const flow::Code& code, Index step, const RegisterAccess& access) {
  const Span statement = code[step].span;
  if (access.operand < 0) return statement;
  const Operand& operand = code.program().operands_of(code.form(step))[access.operand];
  return {statement.buffer, operand.range.shifted(statement.range.begin)};
}

Span place_of_mnemonic(const flow::Code& code, Index step) {
  const Span statement = code[step].span;
  if (code[step].kind != flow::StepKind::Written) return statement;
  return {statement.buffer, word_from(code.program().buffer_text(statement.buffer), statement.range.begin)};
}

}  // namespace gfxasm
