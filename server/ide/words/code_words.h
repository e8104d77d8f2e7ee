// Instructions that are written as data, such as `.long 0xBF810000`.
#pragma once

#include <span>
#include <vector>

#include "ide/snapshot.h"

namespace gfxasm {

/// One data directive among the code.
struct CodeWords {
  const CodeData* data = nullptr;
  /// Those that have a byte in it, by address. The first may start in an earlier directive. Never empty.
  std::vector<const Instruction*> instructions;
};

/// The directives written in `range` of `file` that hold code, in the order assembled. Words count as code only if
/// control flow can get there, so a table or a descriptor does not.
std::vector<CodeWords> code_words_in(Snapshot& snapshot, const SourcePtr& file, TextRange range);

}  // namespace gfxasm
