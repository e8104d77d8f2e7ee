#pragma once

#include <chrono>
#include <stop_token>
#include <string>
#include <vector>

#include "base/result.h"

namespace gfxasm {

struct ChildCommand {
  /// The program and its arguments. A program without a slash is looked for on PATH.
  std::vector<std::string> words;
  /// Its working folder, and its TMPDIR.
  std::string folder;
  std::chrono::milliseconds deadline{};
  std::stop_token stop;
};

struct ChildOutcome {
  int exit_status = 0;
  /// Standard output and error together, up to a few megabytes.
  std::string output;
};

/// Runs a program with no shell and no input, in a process group that is killed afterwards whatever happens.
/// It fails if the program cannot start, dies of a signal or is overdue; the message then reads on from its name.
Result<ChildOutcome> run_child(const ChildCommand& command);

}  // namespace gfxasm
