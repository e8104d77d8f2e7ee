// Checks text with the real assembler, in the real worker.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "lint/check.h"

namespace gfxasm::test {

/// One warm worker for all the tests of a process.
Assembler& assembler();

struct Setup {
  /// 0 means the default.
  int wave_size = 0;
  /// Other files that the source may include, by name.
  std::map<std::string, std::string> files;
  /// As on the command line, such as {"true16", "required"}.
  std::map<std::string, std::string> settings;
  std::string name = "k.s";
};

/// Checks `source` as an editor would. An empty target leaves it to the source.
Analysis analyse(std::string_view target, std::string_view source, const Setup& setup = {});

/// "line:column-column severity[rule] message", counting from 1, with the file's name if it is not the main one.
std::string describe(const Analysis& analysis, const Diagnostic& diagnostic);

/// Expects exactly the diagnostics that comments in the sources mark; hints count only if one is marked. A mark
/// underlines text of the nearest line of code above it, and what follows the rule must be part of the message:
///
///     s_mov_b32 s0, v1
///     //            ^^ error[invalid-operand] for instruction
void check_lint(std::string_view target, std::string_view source, const Setup& setup = {});

/// Removes the mark `<|>` from `source`, and returns where it stood.
Offset take_cursor(std::string& source);

}  // namespace gfxasm::test
