#include "support/compiled_kernels.h"

#include <map>
#include <stdexcept>

#include "support/clang_output.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test {
namespace {

CompiledKernel compiled_by_llc(const isa::Target& target, const std::string& name, const std::string& triple) {
  std::vector<std::string> command{llvm_program("llc"), "-mtriple=" + triple, "-mcpu=" + std::string(target.chip->name),
                                   "-o=-", source_path("tests/oracle/kernels/" + name)};
  if (target.wave_size != target.chip->default_wave_size()) command.emplace_back("-mattr=+wavefrontsize64");
  if (target.xnack != isa::FeatureSetting::Any)
    command.emplace_back(target.xnack == isa::FeatureSetting::On ? "-mattr=+xnack" : "-mattr=-xnack");
  Outcome outcome = run(command);
  if (outcome.status != 0) throw std::runtime_error("llc failed: " + outcome.errors);
  return {name, std::move(outcome.output)};
}

bool can_draw(const isa::Chip& chip) {
  return !chip.architecture.starts_with("CDNA") && chip.generation != isa::Generation::Gfx125;
}

}  // namespace

const std::vector<CompiledKernel>& compiled_kernels(const isa::Target& target) {
  static std::map<std::pair<std::string, int>, std::vector<CompiledKernel>> by_target;
  std::vector<CompiledKernel>& kernels = by_target[{target.id(), target.wave_size}];
  if (!kernels.empty()) return kernels;
  std::vector<CompiledKernel> made{{"varied.cl", clang_output(target)},
                                   {"memory.cl", clang_output_of("memory.cl", target, {})},
                                   compiled_by_llc(target, "buffers.ll", "amdgcn-amd-amdhsa")};
  if (can_draw(*target.chip)) made.push_back(compiled_by_llc(target, "pixels.ll", "amdgcn-amd-amdpal"));
  kernels = std::move(made);
  return kernels;
}

}  // namespace gfxasm::test
