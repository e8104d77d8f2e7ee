#pragma once

#include <string>
#include <vector>

namespace gfxasm::test {

struct RunOptions {
  std::string input;
  /// The working folder; empty for the test's own.
  std::string folder;
  /// Additions to the environment, as "NAME=value".
  std::vector<std::string> environment;
};

struct Outcome {
  /// The exit status, or 128 plus the signal that ended the program.
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs a program to its end, with no shell. A bare name is looked for on PATH.
Outcome run(const std::vector<std::string>& command, const RunOptions& options = {});

/// Starts a program on the given standard input, output and error, and returns its process id.
int start(const std::vector<std::string>& command, const RunOptions& options, int input, int output, int errors);

/// Waits for the process, and returns a status as `Outcome` has it.
int wait_for(int process);

}  // namespace gfxasm::test
