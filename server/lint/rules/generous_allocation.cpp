#include "base/format.h"
#include "lint/kernel_findings.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

std::optional<Finding> needless_cost(const Program& program, const DeclaredKernel& kernel, RegisterCounts used) {
  const std::optional<isa::Resources> declared = kernel.resources();
  const std::optional<DeclaredNumber> vgprs = kernel.field(".amdhsa_next_free_vgpr");
  const std::optional<DeclaredNumber> sgprs = kernel.field(".amdhsa_next_free_sgpr");
  if (!declared || !vgprs || !sgprs) return std::nullopt;
  const isa::Target target = kernel.target();
  isa::Resources needed = *declared;
  needed.vgprs = isa::combined_vgprs(*target.chip, used.vgprs, used.agprs);
  needed.sgprs = isa::total_sgprs(*target.chip, used.sgprs, kernel.reserves());
  const isa::Occupancy now = isa::occupancy_of(target, *declared);
  const int possible = isa::occupancy_of(target, needed).waves;
  if (possible <= now.waves) return std::nullopt;

  std::vector<NewNumber> numbers;
  if (now.by_vgprs < possible) {
    numbers.push_back({*vgprs, needed.vgprs});
    if (const std::optional<DeclaredNumber> offset = kernel.field(".amdhsa_accum_offset"))
      numbers.push_back({*offset, isa::rounded_up(used.vgprs, isa::accum_offset_granule)});
  }
  if (now.by_sgprs < possible) numbers.push_back({*sgprs, used.sgprs});
  const auto& [at, enough] = numbers.front();
  Finding finding =
      finding_on(at, formatted("{} is {}, but the kernel needs only {}; a SIMD could hold {} waves, not {}",
                               name_of(program, at), at.value, enough, possible, now.waves));
  offer_numbers(program, finding, FixSafety::Unsafe, numbers);
  return finding;
}

std::vector<Finding> find_generous_allocation(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  std::vector<Finding> findings;
  if (program.descriptors.empty() || program.has_errors()) return findings;
  const std::vector<DeclaredKernel> kernels = declared_kernels(program);
  const std::span<const flow::Unit> units = flow.graph().units();
  const std::vector<flow::Footprint> footprints = flow::footprints_of(flow, flow.graph());
  // Code that nothing seems to reach may be any kernel's.
  RegisterCounts stray;
  for (Index unit = 0; unit < units.size(); ++unit) {
    if (units[unit].kind == flow::UnitKind::Stray) stray.raise_to(footprints[unit].counts());
  }
  for (Index unit = 0; unit < units.size(); ++unit) {
    const flow::Footprint& footprint = footprints[unit];
    if (units[unit].kind != flow::UnitKind::Kernel || !footprint.is_complete || footprint.allocates_vgprs) continue;
    if (flow::main_unit_of(flow.graph(), unit) != unit) continue;
    const DeclaredKernel& kernel = kernels[units[unit].descriptor];
    RegisterCounts used = footprint.counts();
    used.raise_to(stray);
    used.raise_to(kernel.initial_registers());
    if (std::optional<Finding> finding = needless_cost(program, kernel, used)) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace

extern const Rule generous_allocation{
    .id = "generous-allocation",
    .severity = Severity::Hint,
    .summary = "A descriptor allocates so many unused registers that fewer waves fit on a SIMD.",
    .why =
        "A wave holds all the registers that its descriptor asks for, used or not, and fewer waves hide less latency. "
        "Spare registers that cost no wave are not reported. Some kernels ask for more on purpose, to keep other waves "
        "away.",
    .example = {.target = "gfx906",
                .bad = "k:\n  v_mov_b32 v7, 0\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 256\n"
                       "  .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n",
                .good = "k:\n  v_mov_b32 v7, 0\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 8\n"
                        "  .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n"},
    .check_flow = find_generous_allocation,
};

}  // namespace gfxasm::rules
