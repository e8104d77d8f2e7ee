#pragma once

#include "base/diagnostic.h"
#include "program/assembler.h"
#include "project/settings.h"

namespace gfxasm {

struct LineCheck {
  /// Empty if the line is refused, and then `diagnostics` is not.
  std::vector<std::uint8_t> bytes;
  std::string canonical;
  bool awaits_address = false;
  /// Their file holds just the line.
  std::vector<Diagnostic> diagnostics;
};

/// Assembles one instruction that belongs to no file. A label that it names need not exist.
Result<LineCheck> check_line(const std::string& line, const isa::Target& target,
                             const std::map<std::string, std::int64_t>& symbols, Assembler& assembler,
                             True16 true16 = True16::Any);

}  // namespace gfxasm
