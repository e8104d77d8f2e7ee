#include <algorithm>

#include "base/format.h"
#include "flow/lds_reach.h"
#include "lint/kernel_findings.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

bool takes_dynamic_lds(const DeclaredKernel& kernel) {
  return kernel.metadata() != nullptr &&
         std::ranges::any_of(kernel.metadata()->arguments, [](const KernelArgument& argument) {
           return argument.kind == "dynamic_shared_pointer" || argument.kind == "hidden_dynamic_lds_size";
         });
}

std::optional<Finding> short_lds(const flow::Code& code, const DeclaredKernel& kernel, const flow::LdsReach& reach) {
  constexpr std::string_view directive = ".amdhsa_group_segment_fixed_size";
  const std::optional<std::int64_t> size = kernel.value(directive);
  if (!size || reach.end_bytes <= *size || reach.step == no_index || takes_dynamic_lds(kernel)) return std::nullopt;
  Finding finding = finding_on(kernel.field(directive).value_or(DeclaredNumber{.statement = kernel.name_place()}),
                               formatted("the kernel uses LDS at offset {}, but {} is {}; unless the launch adds "
                                         "dynamic LDS, it must be {} plus the highest address",
                                         reach.offset_bytes, directive, *size, reach.end_bytes));
  finding.notes.push_back(note_on(code, {.step = reach.step}, "that offset is used here"));
  return finding;
}

std::vector<Finding> find_lds_past_allocation(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const std::vector<DeclaredKernel> kernels = declared_kernels(inquiry.program);
  if (kernels.empty()) return {};
  const flow::Code& code = flow.code();
  return flow.on_feasible_paths([&](const flow::Graph& graph) {
    const std::vector<flow::LdsReach> furthest = flow::furthest_lds_reaches(code, graph);
    std::vector<Finding> findings;
    for (Index index = 0; index < kernels.size(); ++index) {
      if (auto finding = short_lds(code, kernels[index], furthest[index])) findings.push_back(std::move(*finding));
    }
    return findings;
  });
}

}  // namespace

extern const Rule lds_past_allocation{
    .id = "lds-past-allocation",
    .severity = Severity::Info,
    .summary = "The constant offset of an LDS access lies past the kernel's fixed LDS size.",
    .why =
        "A write beyond a workgroup's LDS is dropped, and a read gives zero. It is intended if the launch adds dynamic "
        "LDS, or if the address register is negative. There is no fix, because the right size depends on that "
        "register. A kernel whose metadata has an argument for dynamic LDS is not reported.",
    .example = {.target = "gfx906",
                .bad = "k:\n  v_lshlrev_b32 v1, 2, v0\n  ds_write_b32 v1, v0 offset:2048\n  s_endpgm\n.rodata\n"
                       ".amdhsa_kernel k\n  .amdhsa_next_free_vgpr 4\n  .amdhsa_next_free_sgpr 8\n"
                       "  .amdhsa_group_segment_fixed_size 1024\n.end_amdhsa_kernel\n",
                .good = "k:\n  v_lshlrev_b32 v1, 2, v0\n  ds_write_b32 v1, v0 offset:2048\n  s_endpgm\n.rodata\n"
                        ".amdhsa_kernel k\n  .amdhsa_next_free_vgpr 4\n  .amdhsa_next_free_sgpr 8\n"
                        "  .amdhsa_group_segment_fixed_size 4096\n.end_amdhsa_kernel\n"},
    .check_flow = find_lds_past_allocation,
};

}  // namespace gfxasm::rules
