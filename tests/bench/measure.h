#pragma once

#include <string>
#include <vector>

namespace gfxasm::bench {

using Command = std::vector<std::string>;

struct Cost {
  /// The median wall time.
  double time_ms = 0;
  /// The peaks of the program and of its child processes, added up.
  double memory_mib = 0;
};

/// Runs the commands in turn, `rounds` times over, so that a change in the machine's load falls on them all.
std::vector<Cost> measure(const std::vector<Command>& commands, int rounds);

/// For each list, the median wall time in which its commands are all run, `jobs` at a time. The lists take turns.
std::vector<double> measure_batches(const std::vector<std::vector<Command>>& lists, int jobs, int rounds);

}  // namespace gfxasm::bench
