// Occupancy and the rules about descriptors, against what LLVM compiles.
#include <doctest/doctest.h>

#include <random>

#include "base/format.h"
#include "base/strings.h"
#include "ide/pressure/kernel_stats.h"
#include "support/check.h"
#include "support/clang_output.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test::oracle_occupancy {
namespace {

/// Kernels that differ in their registers, their LDS and their workgroups.
std::string varied_kernels(const isa::Chip& chip, std::mt19937& random) {
  // Where LDS leaves few waves, LLVM gives gfx6 and gfx7 more SGPRs than its own assembler takes.
  const int most_lds_bytes = chip.generation < isa::Generation::Gfx8 ? 1600 : 32768;
  std::string module;
  for (int index = 0; index < 24; ++index) {
    std::string clobbers = formatted("~{{v{}}},~{{s{}}}", random() % (index % 2 == 0 ? 24 : 256), random() % 90);
    if (isa::has_agprs(chip) && index % 4 == 1) clobbers += formatted(",~{{a{}}}", random() % 128);
    const auto size = index % 2 == 0 ? 32 * (1 + (random() % 32)) : 64;
    const bool is_required = index % 4 == 0;
    module += formatted(
        "define amdgpu_kernel void @k{}() \"amdgpu-flat-work-group-size\"=\"{},{}\" "
        "\"amdgpu-lds-size\"=\"{}\" {} {{\n  call void asm sideeffect \"\", \"{}\"()\n  ret void\n}}\n",
        index, is_required ? size : 1, size, index % 3 == 0 ? 0 : random() % (most_lds_bytes >> (index % 5)),
        is_required ? formatted("!reqd_work_group_size !{{i32 {}, i32 1, i32 1}}", size) : "", clobbers);
  }
  return module;
}

/// Returns the limits that it met.
std::string compare_with_comments(const isa::Target& target, const std::string& assembly) {
  Snapshot snapshot(analyse(target.id(), assembly, {.wave_size = target.wave_size}));
  for (const Diagnostic& each : snapshot.analysis().diagnostics) {
    INFO(describe(snapshot.analysis(), each));
    CHECK((each.severity > Severity::Warning && each.rule != "too-few-registers" && each.rule != "overwritten-carry"));
  }
  std::string limits;
  size_t comment = 0;
  for (const KernelStats& stats : kernel_stats(snapshot)) {
    if (stats.kind != flow::UnitKind::Kernel) continue;
    comment = assembly.find("; Occupancy: ", comment + 1);
    REQUIRE(comment != std::string::npos);
    INFO(std::string(stats.name));
    CHECK(stats.occupancy.waves == std::stoi(assembly.substr(comment + 13, 3)));
    limits += joined(occupancy_limits(stats.occupancy), " ") + " ";
  }
  CHECK(comment > 0);
  return limits;
}

TEST_CASE("occupancy equals LLVM's under each limit on each generation") {
  std::mt19937 random(7);
  std::vector<isa::Target> targets = targets_of_each_generation();
  for (const char* const name : {"gfx802", "gfx1030", "gfx1102", "gfx1151"}) targets.push_back(target_named(name));
  std::string limits;
  for (const isa::Target& target : targets) {
    INFO(target.id());
    std::vector<std::string> command{llvm_program("clang"),
                                     "-xir",
                                     "--target=amdgcn-amd-amdhsa",
                                     "-mcpu=" + target.id(),
                                     "-nogpulib",
                                     "-S",
                                     "-o-",
                                     "-"};
    if (target.wave_size != target.chip->default_wave_size()) command.emplace_back("-mwavefrontsize64");
    if (target.chip->name == "gfx1102") command.emplace_back("-mcumode");
    const Outcome compiled = run(command, {.input = varied_kernels(*target.chip, random)});
    REQUIRE_MESSAGE(compiled.status == 0, compiled.errors);
    limits += compare_with_comments(target, compiled.output);
  }
  for (const std::string_view limit : {"vgprs", "sgprs", "lds", "workgroup-size"}) CHECK(contains(limits, limit));
}

TEST_CASE("clang's kernels fit their descriptors and have its occupancy") {
  for (const isa::Target& target : targets_of_each_generation()) {
    INFO(target.id());
    compare_with_comments(target, clang_output(target));
  }
}

TEST_CASE("the savings that are named gain a wave and no smaller ones do") {
  std::mt19937 random(7);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  int count = 0;
  for (const isa::Target& target : targets_of_each_generation()) {
    for (int round = 0; round < 50; ++round) {
      const isa::Resources resources{below(257), below(103), below(32768)};
      const std::optional<isa::Savings> savings = isa::savings_for_more_waves(target, resources);
      if (!savings) continue;
      const auto gains = [&](int vgprs, int sgprs, std::int64_t lds_bytes) {
        const isa::Resources fewer{resources.vgprs - vgprs, resources.sgprs - sgprs, resources.lds_bytes - lds_bytes};
        return isa::occupancy_of(target, fewer).waves > isa::occupancy_of(target, resources).waves;
      };
      const auto [vgprs, sgprs, lds_bytes] = *savings;
      CHECK(gains(vgprs, sgprs, lds_bytes));
      CHECK((vgprs == 0 || !gains(vgprs - 1, sgprs, lds_bytes)));
      CHECK((sgprs == 0 || !gains(vgprs, sgprs - 1, lds_bytes)));
      CHECK((lds_bytes == 0 || !gains(vgprs, sgprs, lds_bytes - 1)));
      ++count;
    }
  }
  CHECK(count > 300);
}

}  // namespace
}  // namespace gfxasm::test::oracle_occupancy
