// Questions about what the assembler had read by the time it came to a place.
#pragma once

#include <optional>
#include <unordered_map>

#include "program/program.h"

namespace gfxasm {

/// True if the assembler came to the start of `left` first. A span without a buffer comes before all others.
bool is_read_before(const Program& program, Span left, Span right);

/// The statement that holds a place: without its labels, unless the place is among them.
TextRange statement_at(std::string_view text, Offset offset);
Span statement_around(const Program& program, Span span);

/// Null if `span` is in no statement that assembled to an instruction.
const Instruction* instruction_around(const Program& program, Span span);

/// How many of `Program::definitions` were read before `span`.
size_t count_definitions_before(const Program& program, Span span);

/// Finds symbols by name, for text that the assembler did not read as it stands.
class SymbolIndex {
 public:
  explicit SymbolIndex(const Program& program) : program_(program) {}

  std::optional<Index> find(std::string_view name);

  /// The definition of `name` that is in force at `span`; null if none came before.
  const SymbolDefinition* definition_at(std::string_view name, Span span);

 private:
  const Program& program_;
  std::unordered_map<std::string_view, Index> by_name_;
};

}  // namespace gfxasm
