#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/spelling.h"
#include "flow/lds_reach.h"
#include "lint/kernel_findings.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

struct KernelLdsReaches {
  explicit KernelLdsReaches(flow::Flow& flow) : by_descriptor(flow::furthest_lds_reaches(flow.code(), flow.graph())) {}

  std::vector<flow::LdsReach> by_descriptor;
};

SpanNote descriptor_note(const DeclaredKernel& kernel, std::string_view directive) {
  const std::optional<DeclaredNumber> field = kernel.field(directive);
  return field ? SpanNote{field->statement, "the descriptor says so here"}
               : SpanNote{kernel.name_place(), formatted("this descriptor has no {}", directive)};
}

/// The smaller of the two is the one that does harm.
void compare_segment_sizes(const Program& program, const DeclaredKernel& kernel, std::string_view directive,
                           const std::optional<DeclaredNumber>& listed, std::string_view memory,
                           std::vector<Finding>& findings) {
  const std::optional<std::int64_t> size = kernel.value(directive);
  if (!listed || !size || *size == listed->value) return;
  const std::optional<DeclaredNumber> field = kernel.field(directive);
  const bool blames_field = field && *size < listed->value;
  const DeclaredNumber& at = blames_field ? *field : *listed;
  Finding finding =
      finding_on(at, formatted("the descriptor's {} asks for {} bytes of {}, but the metadata's {} for {}", directive,
                               *size, memory, name_of(program, *listed), listed->value));
  finding.notes.push_back(blames_field ? SpanNote{listed->statement, "the metadata says so here"}
                                       : descriptor_note(kernel, directive));
  offer_numbers(program, finding, FixSafety::Unsafe, {{at, blames_field ? listed->value : *size}});
  findings.push_back(std::move(finding));
}

/// A descriptor may ask for more than the kernel needs, to keep other workgroups away.
void compare_lds_sizes(flow::Flow& flow, const DeclaredKernel& kernel, Index descriptor,
                       std::vector<Finding>& findings) {
  constexpr std::string_view directive = ".amdhsa_group_segment_fixed_size";
  const std::optional<DeclaredNumber>& listed = kernel.metadata()->lds_size;
  const size_t count = findings.size();
  compare_segment_sizes(flow.program(), kernel, directive, listed, "LDS", findings);
  if (findings.size() > count && listed && listed->value > 0 && kernel.value(directive) > listed->value &&
      flow.shared<KernelLdsReaches>().by_descriptor[descriptor].end_bytes <= listed->value) {
    findings.back().severity = Severity::Info;
  }
}

void compare_wave_sizes(const Program& program, const DeclaredKernel& kernel, std::vector<Finding>& findings) {
  const std::optional<DeclaredNumber>& listed = kernel.metadata()->wave_size;
  const int launched = kernel.target().wave_size;
  if (!listed || listed->value == launched || !kernel.registers()) return;
  Finding finding = finding_on(*listed, formatted("the metadata's .wavefront_size is {}, but the descriptor launches "
                                                  "the kernel as wave{}",
                                                  listed->value, launched));
  if (program.target.chip->wave_sizes().size() > 1)
    finding.notes.push_back(descriptor_note(kernel, ".amdhsa_wavefront_size32"));
  offer_numbers(program, finding, FixSafety::Unsafe, {{*listed, launched}});
  findings.push_back(std::move(finding));
}

void compare_kernarg_sizes(const Program& program, const DeclaredKernel& kernel, std::vector<Finding>& findings) {
  const KernelMetadata& metadata = *kernel.metadata();
  const std::optional<DeclaredNumber> field = kernel.field(".amdhsa_kernarg_size");
  // Zero leaves the size open, and padding after the last argument is of no account.
  if (!field || field->value == 0 || !metadata.kernarg_size || field->value >= metadata.kernarg_size->value) return;
  const auto is_cut = [&](const KernelArgument& argument) { return argument.end_bytes() > field->value; };
  if (metadata.arguments.empty() || std::ranges::any_of(metadata.arguments, is_cut))
    compare_segment_sizes(program, kernel, ".amdhsa_kernarg_size", metadata.kernarg_size, "arguments", findings);
}

/// Metadata may describe a kernel of another object, so this needs a descriptor here that nothing describes.
void find_lost_descriptors(const Program& program, const std::vector<DeclaredKernel>& kernels,
                           std::vector<Finding>& findings) {
  std::set<std::string, std::less<>> symbols;
  std::vector<std::string> undescribed;
  for (const DeclaredKernel& kernel : kernels) {
    const std::string& symbol = *symbols.insert(std::string(kernel.name()) + ".kd").first;
    if (kernel.metadata() == nullptr) undescribed.push_back(symbol);
  }
  if (undescribed.empty()) return;
  for (const KernelMetadata& metadata : read_kernel_metadata(program)) {
    if (!metadata.symbol || symbols.contains(program.text(metadata.symbol))) continue;
    const std::string_view symbol = program.text(metadata.symbol);
    const std::optional<std::string> meant =
        undescribed.size() == 1 ? undescribed[0] : nearest_name(symbol, undescribed);
    Finding finding =
        finding_on({.statement = metadata.symbol},
                   formatted("the metadata's .symbol '{}' names no descriptor, so the runtime cannot find "
                             "the kernel{}",
                             symbol, did_you_mean(meant)));
    if (meant)
      finding.fixes.push_back({formatted("Name '{}'", *meant), FixSafety::Unsafe, {{metadata.symbol, *meant}}});
    findings.push_back(std::move(finding));
  }
}

std::vector<Finding> find_metadata_mismatch(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  const std::vector<DeclaredKernel> kernels = declared_kernels(program);
  std::vector<Finding> findings;
  for (Index descriptor = 0; descriptor < kernels.size(); ++descriptor) {
    const DeclaredKernel& kernel = kernels[descriptor];
    const KernelMetadata* const metadata = kernel.metadata();
    if (metadata == nullptr) continue;
    compare_lds_sizes(flow, kernel, descriptor, findings);
    compare_segment_sizes(program, kernel, ".amdhsa_private_segment_fixed_size", metadata->scratch_size, "scratch",
                          findings);
    compare_kernarg_sizes(program, kernel, findings);
    compare_wave_sizes(program, kernel, findings);
  }
  if (!program.has_errors()) find_lost_descriptors(program, kernels, findings);
  return findings;
}

}  // namespace

extern const Rule metadata_mismatch{
    .id = "metadata-mismatch",
    .severity = Severity::Warning,
    .summary = "A kernel's metadata and its descriptor disagree about how it is launched.",
    .why =
        "A runtime may take the sizes of LDS, scratch and the arguments from the metadata or from the "
        "descriptor, so the kernel may get the smaller. The wave size and `.symbol` must agree too. `.vgpr_count` and "
        "`.sgpr_count` allocate nothing, and are not compared.\n\n"
        "A descriptor may ask for more LDS than the kernel needs, to keep other workgroups away. That is `info`, "
        "unless the metadata says zero or a constant offset lies past its size.",
    .example = {.target = "gfx906",
                .bad = "k:\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 4\n"
                       "  .amdhsa_next_free_sgpr 8\n  .amdhsa_group_segment_fixed_size 4096\n.end_amdhsa_kernel\n"
                       ".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels:\n  - .name: k\n"
                       "    .symbol: k.kd\n    .kernarg_segment_size: 16\n    .kernarg_segment_align: 8\n"
                       "    .group_segment_fixed_size: 0\n    .private_segment_fixed_size: 0\n"
                       "    .wavefront_size: 64\n    .sgpr_count: 14\n    .vgpr_count: 4\n"
                       "    .max_flat_workgroup_size: 256\n.end_amdgpu_metadata\n",
                .good = "k:\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 4\n"
                        "  .amdhsa_next_free_sgpr 8\n  .amdhsa_group_segment_fixed_size 4096\n.end_amdhsa_kernel\n"
                        ".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels:\n  - .name: k\n"
                        "    .symbol: k.kd\n    .kernarg_segment_size: 16\n    .kernarg_segment_align: 8\n"
                        "    .group_segment_fixed_size: 4096\n    .private_segment_fixed_size: 0\n"
                        "    .wavefront_size: 64\n    .sgpr_count: 14\n    .vgpr_count: 4\n"
                        "    .max_flat_workgroup_size: 256\n.end_amdgpu_metadata\n"},
    .check_flow = find_metadata_mismatch,
};

}  // namespace gfxasm::rules
