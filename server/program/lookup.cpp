#include "program/lookup.h"

#include <algorithm>
#include <numeric>

namespace gfxasm {
namespace {

bool is_written_at(Origins& origins, Span span, const SourceFile& file, Offset offset) {
  if (!origins.is_expanded(span)) return span.range.touches(offset);
  const FileRange written = origins.written(span);
  return written.file.get() == &file && written.range.touches(offset);
}

}  // namespace

std::vector<const Instruction*> instructions_at(const Program& program, Origins& origins, const SourceFile& file,
                                                Offset offset) {
  const std::vector<bool> may_hold = origins.buffers_that_may_hold(file, offset);
  std::vector<const Instruction*> found;
  for (const Instruction& instruction : program.instructions) {
    if (may_hold[instruction.span.buffer] && is_written_at(origins, instruction.span, file, offset))
      found.push_back(&instruction);
  }
  return found;
}

std::vector<Index> macro_calls_at(const Program& program, Origins& origins, const SourceFile& file, Offset offset) {
  const std::vector<bool> may_hold = origins.buffers_that_may_hold(file, offset);
  std::vector<Index> found;
  for (Index index = 0; index < program.buffers.size(); ++index) {
    const Buffer& buffer = program.buffers[index];
    if (buffer.kind == BufferKind::Macro && may_hold[buffer.call.buffer] &&
        is_written_at(origins, buffer.call, file, offset)) {
      found.push_back(index);
    }
  }
  return found;
}

bool descends_from(const Program& program, Span span, Index buffer) {
  while (span.buffer > buffer) span = program.buffers[span.buffer].call;
  return span.buffer == buffer;
}

std::span<const SymbolUse* const> UseIndex::uses_in(Span span) {
  if (by_place_.empty()) {
    // Within one buffer they come in order, or nearly.
    std::vector<size_t> ends(program_.buffers.size() + 1);
    for (const SymbolUse& use : program_.uses) ++ends[use.span.buffer + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    by_place_.resize(program_.uses.size());
    for (const SymbolUse& use : program_.uses) by_place_[ends[use.span.buffer]++] = &use;
    if (!std::ranges::is_sorted(by_place_, {}, &SymbolUse::span))
      std::ranges::stable_sort(by_place_, {}, &SymbolUse::span);
  }
  const auto from = [&](Offset offset) {
    return std::ranges::lower_bound(by_place_, Span{span.buffer, {offset, offset}}, {}, &SymbolUse::span);
  };
  return {from(span.range.begin), from(span.range.end)};
}

std::map<std::string, std::int64_t> UseIndex::values_in(Span span) {
  std::map<std::string, std::int64_t> values;
  for (const SymbolUse* const use : uses_in(span)) {
    if (use->state == UseState::Value) values.emplace(program_.symbol_name(use->symbol), use->value);
  }
  return values;
}

}  // namespace gfxasm
