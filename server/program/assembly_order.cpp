#include "program/assembly_order.h"

#include <algorithm>

#include "base/lexical.h"

namespace gfxasm {

bool is_read_before(const Program& program, Span left, Span right) {
  if (!left || !right) return !left && right;
  // An expansion is read when its call has been, and the buffer with the higher number cannot have caused the other.
  while (left.buffer != right.buffer) {
    Span& inner = left.buffer > right.buffer ? left : right;
    const Span call = program.buffers[inner.buffer].call;
    if (!call) return left.buffer < right.buffer;
    inner = {call.buffer, {call.range.end, call.range.end}};
  }
  return left.range.begin < right.range.begin;
}

TextRange statement_at(std::string_view text, Offset offset) {
  Offset line_begin = offset;
  while (line_begin > 0 && !is_line_end(text[line_begin - 1])) --line_begin;
  const TextRange line = scan_statement(text, line_begin).range;
  const TextRange statement = without_labels(text, line);
  return offset < statement.begin ? line : statement;
}

Span statement_around(const Program& program, Span span) {
  return {span.buffer, statement_at(program.buffer_text(span.buffer), span.range.begin)};
}

const Instruction* instruction_around(const Program& program, Span span) {
  const auto after = std::ranges::partition_point(
      program.instructions, [&](const Instruction& each) { return !is_read_before(program, span, each.span); });
  return after != program.instructions.begin() && (after - 1)->span.contains(span) ? &*(after - 1) : nullptr;
}

size_t count_definitions_before(const Program& program, Span span) {
  const auto is_before = [&](const SymbolDefinition& each) { return is_read_before(program, each.span, span); };
  return std::ranges::partition_point(program.definitions, is_before) - program.definitions.begin();
}

std::optional<Index> SymbolIndex::find(std::string_view name) {
  for (Index symbol = by_name_.size(); symbol < program_.symbols.size(); ++symbol)
    by_name_.emplace(program_.symbol_name(symbol), symbol);
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

const SymbolDefinition* SymbolIndex::definition_at(std::string_view name, Span span) {
  const std::optional<Index> symbol = find(name);
  if (!symbol) return nullptr;
  const Index first = program_.symbols[*symbol].first_definition;
  for (size_t count = count_definitions_before(program_, span); count > first; --count) {
    if (program_.definitions[count - 1].symbol == *symbol) return &program_.definitions[count - 1];
  }
  return nullptr;
}

}  // namespace gfxasm
