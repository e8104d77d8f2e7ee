#include "lint/flow_places.h"

#include "base/format.h"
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

PlaceKey written_start(Origins& origins, Span statement) {
  FileRange place = origins.written({statement.buffer, {statement.range.begin, statement.range.begin + 1}});
  place.range.end = place.range.begin;
  return key_of(place);
}

std::vector<Finding> notice_of_too_many_paths(const flow::Code& code, Index step, std::string_view subject) {
  if (step == no_index) return {};
  return {{.place = place_of_mnemonic(code, step),
           .statement = code[step].span,
           .severity = Severity::Info,
           .message = formatted("there are too many paths or findings here, so {} are checked only in part", subject),
           .blame = Blame::Body}};
}

}  // namespace gfxasm
