#pragma once

#include "mc/run.h"

namespace gfxasm::mc {

/// Reads the number in a directive before LLVM does, where a wrong one would hang it, fill memory or end the run.
class DirectiveGuard {
 public:
  explicit DirectiveGuard(Run& run) : run_(run) {}

  /// For the current statement, which is the directive `name`. A refusal adds a fault.
  bool allows(std::string_view name);

 private:
  bool allows_repetition();
  bool allows_block();
  bool allows_table_number(std::string_view name);
  bool allows_version();

  Run& run_;
  std::uint64_t block_items_ = 0;
};

}  // namespace gfxasm::mc
