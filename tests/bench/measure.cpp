#include "bench/measure.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>

#include "base/descriptor.h"
#include "support/process.h"
#include "support/process_tree.h"

namespace gfxasm::bench {
namespace {

int start_silently(const Command& command) {
  const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
  return test::start(command, {}, nothing.get(), nothing.get(), nothing.get());
}

double time_ms(const std::vector<Command>& commands, int jobs) {
  const auto began = std::chrono::steady_clock::now();
  for (int index = 0; index < std::ssize(commands); ++index) {
    if (index >= jobs) wait(nullptr);
    start_silently(commands[index]);
  }
  while (wait(nullptr) > 0) {
  }
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

/// Sampled, because `wait4` gives only the largest process, and gfxasm is two.
double memory_mib(const Command& command) {
  const int process = start_silently(command);
  std::map<int, std::uint64_t> peaks{{process, 0}};
  while (waitpid(process, nullptr, WNOHANG) == 0) {
    for (const int child : test::children_of(process)) peaks.try_emplace(child);
    for (auto& [id, peak] : peaks) peak = std::max(peak, test::peak_memory_bytes(id));
  }
  double total = 0;
  for (const auto& [id, peak] : peaks) total += static_cast<double>(peak) / (1 << 20);
  return total;
}

}  // namespace

std::vector<double> measure_batches(const std::vector<std::vector<Command>>& lists, int jobs, int rounds) {
  std::vector<std::vector<double>> times(lists.size());
  for (int round = 0; round < rounds; ++round) {
    for (size_t index = 0; index < lists.size(); ++index) times[index].push_back(time_ms(lists[index], jobs));
  }
  std::vector<double> medians(lists.size());
  for (size_t index = 0; index < lists.size(); ++index) {
    std::ranges::sort(times[index]);
    medians[index] = times[index][rounds / 2];
  }
  return medians;
}

std::vector<Cost> measure(const std::vector<Command>& commands, int rounds) {
  std::vector<Cost> costs(commands.size());
  std::vector<std::vector<Command>> lists(commands.size());
  // Sampling takes processor time, so it has a run of its own, which also warms the caches.
  for (size_t index = 0; index < commands.size(); ++index) {
    costs[index].memory_mib = memory_mib(commands[index]);
    lists[index] = {commands[index]};
  }
  const std::vector<double> times = measure_batches(lists, 1, rounds);
  for (size_t index = 0; index < commands.size(); ++index) costs[index].time_ms = times[index];
  return costs;
}

}  // namespace gfxasm::bench
