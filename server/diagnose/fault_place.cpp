#include "diagnose/fault_place.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "program/assembly_order.h"

namespace gfxasm {
namespace {

Fault moved_to(const Program& program, Fault fault, Span span) {
  fault.statement = statement_around(program, span);
  fault.offset = span.range.begin;
  return fault;
}

bool is_in_descriptor_field(const Program& program, const SymbolUse& use) {
  return program.text(statement_around(program, use.span)).starts_with(".amdhsa_");
}

}  // namespace

std::string_view quoted_name(std::string_view message) {
  const size_t open = message.find('\'');
  const size_t close = open == std::string_view::npos ? open : message.find('\'', open + 1);
  return close == std::string_view::npos ? std::string_view() : message.substr(open + 1, close - open - 1);
}

Span part_at_fault(const Program& program, const Fault& fault) {
  const std::vector<TextRange> parts =
      split_statement(program.buffer_text(fault.statement.buffer), fault.statement.range);
  if (parts.empty()) return fault.statement;
  const auto after = std::ranges::upper_bound(parts, fault.offset, {}, &TextRange::begin);
  const TextRange part = after == parts.begin() ? parts.front() : *(after - 1);
  // Between two parts there is only a comma, where an operand is missing or a comma is too many.
  if (fault.offset > part.end || (fault.offset == part.end && part.end < fault.statement.range.end)) {
    const Offset comma = std::min(fault.offset, fault.statement.range.end - 1);
    if (program.buffer_text(fault.statement.buffer)[comma] == ',') return {fault.statement.buffer, {comma, comma + 1}};
  }
  return {fault.statement.buffer, part};
}

std::vector<Fault> placed_faults(const Program& program, const Fault& fault) {
  if (fault.statement) return {fault};
  const std::string_view message = program.string(fault.message);
  constexpr std::string_view undefined_temporary = "Undefined temporary symbol ";
  const std::string_view name =
      message.starts_with(undefined_temporary) ? message.substr(undefined_temporary.size()) : quoted_name(message);

  std::vector<Fault> placed;
  for (const SymbolUse& use : program.uses) {
    if (use.role != UseRole::Expression || program.symbols[use.symbol].is_defined) continue;
    if (name.empty() ? is_in_descriptor_field(program, use) : program.symbol_name(use.symbol) == name) {
      placed.push_back(moved_to(program, fault, use.span));
    }
  }
  if (!placed.empty()) return placed;
  for (const SymbolDefinition& definition : program.definitions) {
    if (definition.span && program.symbol_name(definition.symbol) == name)
      placed = {moved_to(program, fault, definition.span)};
  }
  for (const Instruction& instruction : program.instructions) {
    if (placed.empty() && program.string(program.sections[instruction.address.section]) == name) {
      placed.push_back(moved_to(program, fault, instruction.span));
    }
  }
  return placed.empty() ? std::vector{fault} : placed;
}

}  // namespace gfxasm
