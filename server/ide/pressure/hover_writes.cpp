#include "ide/pressure/hover_writes.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "flow/reaching_writes.h"
#include "ide/cursor_line.h"
#include "ide/navigation/readings.h"
#include "ide/pressure/step_places.h"

namespace gfxasm {
namespace {

constexpr size_t most_writes_shown = 8;

struct HoveredReads {
  std::vector<std::pair<Index, Register>> reads;
  TextRange range;
};

HoveredReads reads_at_cursor(Snapshot& snapshot, const Cursor& cursor) {
  const Program& program = snapshot.program();
  flow::Flow& flow = *snapshot.analysis().flow;
  HoveredReads hovered;
  for (const Instruction* const instruction : instructions_on_line(snapshot, cursor)) {
    const Index step = flow.code().step_of(*instruction);
    if (step == no_index) break;
    for (const RegisterAccess& access : flow.accesses(step)) {
      const bool is_general = access.registers.is_vector() || access.registers.file == RegisterFile::Sgpr;
      if (access.access != Access::Read || access.operand < 0 || !is_general) continue;
      const TextRange operand = program.operands_of(program.form_of(*instruction))[access.operand].range;
      const Span span{instruction->span.buffer, operand.shifted(instruction->span.range.begin)};
      for (const FileRange& place : {snapshot.origins().written(span), snapshot.origins().typed(span)}) {
        if (place.file != cursor.file || !place.range.contains(cursor.offset)) continue;
        hovered.reads.emplace_back(step, access.registers);
        hovered.range = place.range;
        break;
      }
    }
  }
  return hovered;
}

/// One item for each line, the nearest before `read` first.
BulletList list_of_writes(Snapshot& snapshot, const Cursor& cursor, std::vector<Index> steps, Index read) {
  const flow::Code& code = snapshot.analysis().flow->code();
  std::ranges::sort(steps, {}, [&](Index step) { return read - 1 - step; });
  BulletList list;
  std::set<std::string> lines;
  for (const Index step : steps) {
    const std::string line = navigation::line_and_file(outermost_place(snapshot, code[step].span), cursor.file);
    if (!lines.insert(line).second || lines.size() > most_writes_shown) continue;
    list.items.push_back(Text(line + ": ").code(text_of_step(snapshot, step)));
  }
  if (lines.size() > most_writes_shown) list.items.emplace_back(counted(lines.size() - most_writes_shown, "more line"));
  return list;
}

}  // namespace

std::optional<Hover> hover_writes(Snapshot& snapshot, const Cursor& cursor) {
  if (!snapshot.has_program()) return std::nullopt;
  const HoveredReads hovered = reads_at_cursor(snapshot, cursor);
  if (hovered.reads.empty()) return std::nullopt;
  const flow::ReachingWrites reaching = flow::writes_reaching(*snapshot.analysis().flow, hovered.reads);
  BulletList list = list_of_writes(snapshot, cursor, reaching.steps, hovered.reads[0].first);
  for (const flow::UnitKind kind : reaching.starts) {
    list.items.emplace_back(kind == flow::UnitKind::Kernel     ? "the start of the kernel"
                            : kind == flow::UnitKind::Function ? "the caller"
                                                               : "before this code");
  }
  if (reaching.passes_unseen_code) list.items.emplace_back("code that could not be followed");
  if (list.items.empty()) return std::nullopt;
  return Hover{{{Text("Its value may come from:"), std::move(list)}}, hovered.range};
}

}  // namespace gfxasm
