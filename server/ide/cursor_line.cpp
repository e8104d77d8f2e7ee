#include "ide/cursor_line.h"

#include <algorithm>

#include "base/lexical.h"
#include "ide/source_scan.h"
#include "ide/typing/user_names.h"
#include "program/trial.h"

namespace gfxasm {
namespace {

std::optional<Span> refused_statement_at(Snapshot& snapshot, const SourcePtr& file, Offset offset) {
  for (const Fault& fault : snapshot.program().faults) {
    if (fault.kind != FaultKind::Instruction || !fault.statement) continue;
    const FileRange written = snapshot.origins().written(fault.statement);
    if (written.file == file && written.range.touches(offset)) return fault.statement;
  }
  return std::nullopt;
}

/// For a line that the assembler never read.
ProbeRequest probe_request_from_text(Snapshot& snapshot, const SourcePtr& file, TextRange statement) {
  ProbeRequest request{.line = std::string(statement.in(file->text()))};
  const std::optional<typing::TypedLine> line = typing::typed_line(file, statement.begin);
  if (!line) return request;
  const typing::UserNames names =
      snapshot.has_program() ? typing::names_in_program(snapshot.program(), *line) : typing::names_in_text(*line);
  for (Offset offset = 0; offset < request.line.size();) {
    const TextRange word = word_from(request.line, offset);
    if (const auto value = names.value_of(word.in(request.line)))
      request.symbols.emplace(word.in(request.line), *value);
    offset = std::max(word.end, offset + 1);
  }
  return request;
}

}  // namespace

TextRange statement_on_line(const Cursor& cursor) {
  const std::string_view text = cursor.file->text();
  // Only reading from the top tells whether a line lies in a block comment.
  TextRange statement;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    if (line.comment.end >= cursor.offset) statement = line.range;
    return line.comment.end < cursor.offset;
  });
  return without_labels(text, statement);
}

std::vector<const Instruction*> instructions_on_line(Snapshot& snapshot, const Cursor& cursor) {
  const TextRange statement = statement_on_line(cursor);
  if (!snapshot.has_program() || statement.empty()) return {};
  const Program& program = snapshot.program();
  std::vector<const Instruction*> found = instructions_at(program, snapshot.origins(), *cursor.file, statement.begin);
  if (!found.empty()) return found;
  std::vector<bool> is_called(program.buffers.size());
  for (const Index call : macro_calls_at(program, snapshot.origins(), *cursor.file, statement.begin))
    is_called[call] = true;
  for (Index index = 1; index < program.buffers.size(); ++index) {
    if (const Span call = program.buffers[index].call; call && is_called[call.buffer]) is_called[index] = true;
  }
  for (const Instruction& instruction : program.instructions) {
    if (is_called[instruction.span.buffer]) found.push_back(&instruction);
  }
  return found;
}

std::optional<ProbeRequest> probe_request_on_line(Snapshot& snapshot, const Cursor& cursor) {
  const TextRange statement = statement_on_line(cursor);
  if (statement.empty()) return std::nullopt;
  if (snapshot.has_program()) {
    const std::vector<const Instruction*> instructions = instructions_on_line(snapshot, cursor);
    const std::optional<Span> span =
        instructions.empty() ? refused_statement_at(snapshot, cursor.file, statement.begin) : instructions[0]->span;
    if (span) return ProbeRequest{std::string(snapshot.program().text(*span)), snapshot.uses().values_in(*span)};
  }
  const std::string_view text = statement.in(cursor.file->text());
  if (!is_lone_instruction(text) || !is_mnemonic(word_from(text, 0).in(text))) return std::nullopt;
  return probe_request_from_text(snapshot, cursor.file, statement);
}

}  // namespace gfxasm
