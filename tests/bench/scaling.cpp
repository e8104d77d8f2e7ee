#include "bench/scaling.h"

#include <functional>
#include <iostream>

#include "base/format.h"
#include "bench/generated_kernel.h"
#include "bench/measure.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::bench {
namespace {

struct Growth {
  std::string name;
  /// Large enough that starting up does not hide the work.
  int count;
  std::function<std::string(int)> source;
};

std::function<std::string(int)> repeating(const std::string& start, const std::function<std::string(int)>& piece) {
  return [=](int count) {
    std::string text = start;
    for (int index = 0; index < count; ++index) text += piece(index);
    return text + ".text\ns_endpgm\n";
  };
}

std::string loop_with_load(int index) {
  return formatted(
      "l{0}:\nglobal_load_dword v{1}, v[0:1], off\ns_waitcnt vmcnt(0)\ns_cmp_eq_u32 s{2}, {0}\ns_cbranch_scc1 l{0}\n",
      index, index % 200 + 2, index % 7);
}

std::string whole_kernel(int index) {
  return formatted(
      ".text\n.p2align 8\nk{0}:\n{1}s_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel k{0}\n.amdhsa_next_free_vgpr 204\n"
      ".amdhsa_next_free_sgpr 8\n.amdhsa_accum_offset 204\n.end_amdhsa_kernel\n",
      index, loop_with_load(index));
}

}  // namespace

void print_scaling(int rounds) {
  const std::vector<Growth> growths{
      {"lines", 20'000, generated_kernel},
      {"labels", 5'000, repeating("", loop_with_load)},
      {"symbols", 20'000,
       repeating("", [](int index) { return formatted(".set n{0}, {0}\ns_mov_b32 s0, n{0}\n", index); })},
      {"macro calls", 20'000,
       repeating(".macro m r\nv_mov_b32 v[\\r % 200], \\r\n.endm\n",
                 [](int index) { return formatted("m {}\n", index); })},
      {"kernels", 500, repeating("", whole_kernel)}};
  const test::Scratch scratch;
  std::cout << formatted("{:<12} {:>8} {:>10} {:>10} {:>12}\n", "ten times", "from", "from, ms", "time grows",
                         "memory grows");
  for (const Growth& growth : growths) {
    std::vector<Command> commands;
    for (const int count : {growth.count, 10 * growth.count}) {
      commands.push_back({test::built_program("gfxasm"), "lint", "--target", "gfx942", "--fail-on", "error",
                          scratch.write(formatted("{}.s", count), growth.source(count))});
      if (test::run(commands.back()).status != 0)
        throw std::runtime_error("'gfxasm lint' fails on many " + growth.name);
    }
    const std::vector<Cost> costs = measure(commands, rounds);
    std::cout << formatted("{:<12} {:>8} {:>10.1f} {:>10.1f} {:>12.1f}\n", growth.name, growth.count, costs[0].time_ms,
                           costs[1].time_ms / costs[0].time_ms, costs[1].memory_mib / costs[0].memory_mib);
  }
}

}  // namespace gfxasm::bench
