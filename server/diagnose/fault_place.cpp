#include "diagnose/fault_place.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "program/assembly_order.h"
#include "program/limits.h"

namespace gfxasm {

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

void FaultPlacer::index_names() {
  std::vector<Span>& in_descriptors = places_by_name_[""];
  size_t uses_left = limits::faults;
  Span statement;
  for (const SymbolUse& use : program_.uses) {
    if (use.role != UseRole::Expression || program_.symbols[use.symbol].is_defined) continue;
    std::vector<Span>& places = places_by_name_[program_.symbol_name(use.symbol)];
    if (uses_left == 0 && !places.empty()) continue;
    uses_left -= uses_left > 0 ? 1 : 0;
    places.push_back(use.span);
    if (!statement.contains(use.span)) statement = statement_around(program_, use.span);
    if (program_.text(statement).starts_with(".amdhsa_")) in_descriptors.push_back(use.span);
  }
  for (const SymbolDefinition& definition : program_.definitions) {
    if (definition.span) places_by_name_[program_.symbol_name(definition.symbol)] = {definition.span};
  }
  for (const Instruction& instruction : program_.instructions) {
    std::vector<Span>& places = places_by_name_[program_.string(program_.sections[instruction.address.section])];
    if (places.empty()) places.push_back(instruction.span);
  }
}

std::vector<Fault> FaultPlacer::placed(const Fault& fault) {
  if (fault.statement || fault.kind == FaultKind::Limit) return {fault};
  if (places_by_name_.empty()) index_names();
  const std::string_view message = program_.string(fault.message);
  constexpr std::string_view undefined_temporary = "Undefined temporary symbol ";
  const auto places = places_by_name_.find(
      message.starts_with(undefined_temporary) ? message.substr(undefined_temporary.size()) : quoted_name(message));
  if (places == places_by_name_.end() || places->second.empty()) return {fault};
  std::vector<Fault> copies;
  for (const Span place : places->second) {
    // Only the first fault of a statement is shown.
    if (copies.empty() || !copies.back().statement.contains(place))
      copies.push_back({fault.kind, statement_around(program_, place), place.range.begin, fault.message});
  }
  return copies;
}

}  // namespace gfxasm
