#include "support/clang_output.h"

#include <map>
#include <stdexcept>

#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test {

std::vector<isa::Target> targets_of_each_generation() {
  std::vector<isa::Target> targets{target_named("gfx1030", 64)};
  for (const char* const name : {"gfx600", "gfx700", "gfx803", "gfx900", "gfx908", "gfx90a:xnack-", "gfx942", "gfx950",
                                 "gfx1010", "gfx1100", "gfx11-generic", "gfx1201", "gfx1250"}) {
    targets.push_back(target_named(name));
  }
  return targets;
}

std::string clang_output_of(const std::string& name, const isa::Target& target,
                            const std::vector<std::string>& options) {
  std::vector<std::string> command{llvm_program("clang"),
                                   "-xcl",
                                   "-cl-std=CL2.0",
                                   "--target=amdgcn-amd-amdhsa",
                                   "-mcpu=" + target.id(),
                                   "-nogpulib",
                                   "-O2",
                                   "-S",
                                   "-o-",
                                   source_path("tests/oracle/kernels/" + name)};
  if (target.wave_size != target.chip->default_wave_size()) command.emplace_back("-mwavefrontsize64");
  command.insert(command.end(), options.begin(), options.end());
  static std::map<std::vector<std::string>, std::string> by_command;
  if (const auto known = by_command.find(command); known != by_command.end()) return known->second;
  Outcome outcome = run(command);
  if (outcome.status != 0) throw std::runtime_error("clang failed: " + outcome.errors);
  return by_command[command] = std::move(outcome.output);
}

std::string clang_output(const isa::Target& target, const std::vector<std::string>& options) {
  return clang_output_of("varied.cl", target, options);
}

}  // namespace gfxasm::test
