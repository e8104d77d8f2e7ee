// Questions that start from a place and lead to the records there.
#pragma once

#include <map>
#include <vector>

#include "program/origins.h"

namespace gfxasm {

/// Every expansion of the instruction that is written at `offset`, in the order assembled.
std::vector<const Instruction*> instructions_at(const Program& program, Origins& origins, const SourceFile& file,
                                                Offset offset);

/// Every buffer that the macro call written at `offset` caused.
std::vector<Index> macro_calls_at(const Program& program, Origins& origins, const SourceFile& file, Offset offset);

/// True if `span` lies in `buffer`, or in one that it caused.
bool descends_from(const Program& program, Span span, Index buffer);

/// Finds the uses of symbols by where they stand.
class UseIndex {
 public:
  explicit UseIndex(const Program& program) : program_(program) {}

  /// From left to right.
  std::span<const SymbolUse* const> uses_in(Span span);

  /// The symbols in `span` that had numbers there, as a trial needs them.
  std::map<std::string, std::int64_t> values_in(Span span);

 private:
  const Program& program_;
  std::vector<const SymbolUse*> by_place_;
};

}  // namespace gfxasm
