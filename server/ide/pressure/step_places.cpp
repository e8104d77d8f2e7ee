#include "ide/pressure/step_places.h"

#include <algorithm>

#include "base/text_forms.h"
#include "flow/flow.h"
#include "ide/navigation/readings.h"
#include "program/assembly_order.h"

namespace gfxasm {
namespace {

Index first_step_from(const flow::Code& code, Span reading) {
  const Program& program = code.program();
  const auto is_earlier = [&](Span span) { return is_read_before(program, span, reading); };
  const auto next = std::ranges::partition_point(program.instructions, is_earlier, &Instruction::span);
  if (next == program.instructions.end()) return no_index;
  Index step = code.step_of(*next);
  if (step == no_index) return no_index;
  // Words of data and refused statements may come first.
  while (step > 0 && code.next(step - 1) == step && !is_earlier(code[step - 1].span)) --step;
  // A refused statement at the cursor is the one being typed.
  const bool is_being_typed = code[step].kind == flow::StepKind::Refused && reading.buffer == code[step].span.buffer &&
                              reading.range.touches(code[step].span.range.begin);
  return is_being_typed ? code.next(step) : step;
}

}  // namespace

FileRange outermost_place(Snapshot& snapshot, Span span) {
  if (!span) return {snapshot.program().files[0], {}};
  FileRange place = snapshot.origins().written(span);
  for (const OriginStep& step : snapshot.origins().steps_to(span)) {
    if (step.kind == BufferKind::Macro) place = step.place;
  }
  return place;
}

std::string text_of_step(Snapshot& snapshot, Index step) {
  const flow::Code& code = snapshot.analysis().flow->code();
  const Program& program = snapshot.program();
  return on_one_line(code[step].kind == flow::StepKind::Written ? program.text(code[step].span)
                                                                : program.string(code.form(step).canonical));
}

std::vector<Index> steps_from_line(Snapshot& snapshot, const Cursor& cursor) {
  if (!snapshot.has_program()) return {};
  TextRange line = cursor.file->line_range(cursor.file->line_of(cursor.offset));
  // An empty range has no readings, so an empty line takes its line end.
  if (line.empty() && line.end < cursor.file->text().size()) ++line.end;
  std::vector<Index> steps;
  for (const Span reading : navigation::readings_of(snapshot.program(), snapshot.origins(), {cursor.file, line})) {
    const Index step = first_step_from(snapshot.analysis().flow->code(), reading);
    if (step != no_index) steps.push_back(step);
  }
  return steps;
}

}  // namespace gfxasm
