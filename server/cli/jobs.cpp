#include "cli/jobs.h"

#include <sched.h>

#include <atomic>
#include <thread>

#include "worker/supervised_assembler.h"

namespace gfxasm::cli {
namespace {

size_t processor_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

}  // namespace

JobRunner parallel_runner(unsigned most_threads) {
  return [most_threads](size_t count, const std::function<void(size_t, Assembler&)>& job) {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
      const std::unique_ptr<Assembler> assembler = worker::make_supervised_assembler();
      for (size_t index = next++; index < count; index = next++) job(index, *assembler);
    };
    const size_t thread_count = std::min<size_t>(most_threads != 0 ? most_threads : processor_count(), count);
    std::vector<std::jthread> others;
    while (others.size() + 1 < thread_count) others.emplace_back(work);
    work();
  };
}

}  // namespace gfxasm::cli
