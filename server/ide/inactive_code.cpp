#include "ide/inactive_code.h"

#include <algorithm>
#include <set>

#include "base/lexical.h"
#include "ide/statement_walk.h"
#include "program/origins.h"

namespace gfxasm {
namespace {

/// For each buffer, whether its text is written in `file`.
std::vector<bool> buffers_written_in(const Program& program, const SourceFile& file) {
  std::vector<bool> is_written(program.buffers.size());
  for (Index index = 0; index < is_written.size(); ++index) {
    const Buffer& buffer = program.buffers[index];
    is_written[index] = buffer.kind == BufferKind::File    ? program.files[buffer.source].get() == &file
                        : buffer.kind == BufferKind::Macro ? is_written[program.macros[buffer.source].name.buffer]
                                                           : is_written[buffer.call.buffer];
  }
  return is_written;
}

/// What lies between the two directives around `offset`, of the innermost conditional there.
std::optional<TextRange> branch_around(const syntax::Document& document, Offset offset) {
  const syntax::Block* block = document.blocks().at(offset);
  while (block != nullptr && block->kind != syntax::BlockKind::Conditional) block = document.blocks().parent_of(*block);
  if (block == nullptr) return std::nullopt;
  const auto next = std::ranges::upper_bound(block->branches, offset, {}, &TextRange::begin);
  const TextRange before = next == block->branches.begin() ? block->opening : *std::prev(next);
  const Offset end = next != block->branches.end() ? next->begin
                     : block->closing              ? block->closing->begin
                                                   : block->range.end;
  const TextRange branch{scan_statement(document.text(), before.end).comment.end, end};
  return branch.contains(offset) ? std::optional(branch) : std::nullopt;
}

}  // namespace

std::vector<TextRange> inactive_code(const Program& program, const SourceFile& file, const syntax::Document& document) {
  if (std::ranges::count(document.blocks().all(), syntax::BlockKind::Conditional, &syntax::Block::kind) == 0) return {};
  const std::vector<bool> is_written = buffers_written_in(program, file);
  const StatementWalk walk(program);
  Origins origins(program);
  std::set<Offset> run;
  std::set<Offset> skipped;
  for (Index buffer = 0; buffer < is_written.size(); ++buffer) {
    if (!is_written[buffer]) continue;
    for (const WalkedStatement& statement : walk.statements_of(buffer))
      (statement.outcome == Outcome::Skipped ? skipped : run).insert(origins.written(statement.span).range.begin);
  }

  std::set<TextRange> branches;
  for (const Offset offset : skipped) {
    const std::optional<TextRange> branch = branch_around(document, offset);
    if (branch && run.lower_bound(branch->begin) == run.lower_bound(branch->end)) branches.insert(*branch);
  }
  std::vector<TextRange> outermost;
  for (const TextRange branch : branches) {
    if (outermost.empty() || outermost.back().end <= branch.begin) outermost.push_back(branch);
  }
  return outermost;
}

}  // namespace gfxasm
