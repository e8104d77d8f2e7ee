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

}  // namespace gfxasm::bench
