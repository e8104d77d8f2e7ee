#include <algorithm>

#include "base/format.h"
#include "lint/kernel_findings.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

struct PlacedArgument {
  const KernelArgument* argument;
  DeclaredNumber offset;
  std::int64_t end_bytes = 0;
};

std::vector<PlacedArgument> by_offset(const KernelMetadata& metadata) {
  std::vector<PlacedArgument> placed;
  for (const KernelArgument& argument : metadata.arguments) {
    if (argument.offset && argument.end_bytes() > argument.offset->value)
      placed.push_back({&argument, *argument.offset, argument.end_bytes()});
  }
  std::ranges::stable_sort(placed, {}, [](const PlacedArgument& each) { return each.offset.value; });
  return placed;
}

/// Offers the next aligned place, if the argument would end there by `room_end`.
Finding overlap_of(const Program& program, const PlacedArgument& earlier, const PlacedArgument& later,
                   std::int64_t room_end) {
  Finding finding = finding_on(
      later.offset,
      formatted("{} starts at byte {} and so overlaps {}, which takes bytes {} to {}", description_of(*later.argument),
                later.offset.value, description_of(*earlier.argument), earlier.offset.value, earlier.end_bytes - 1));
  finding.notes.push_back({earlier.offset.statement, formatted("{} is here", description_of(*earlier.argument))});
  const std::int64_t size = later.end_bytes - later.offset.value;
  const std::int64_t moved = isa::rounded_up(earlier.end_bytes, std::min<std::int64_t>(size & -size, 8));
  if (moved + size <= room_end) offer_numbers(program, finding, FixSafety::Unsafe, {{later.offset, moved}});
  return finding;
}

std::vector<Finding> find_overlapping_arguments(Inquiry& inquiry, const Settings& /*settings*/) {
  std::vector<Finding> findings;
  for (const KernelMetadata& metadata : read_kernel_metadata(inquiry.program)) {
    const std::vector<PlacedArgument> placed = by_offset(metadata);
    for (size_t index = 1, furthest = 0; index < placed.size(); ++index) {
      if (placed[index].offset.value < placed[furthest].end_bytes) {
        const std::int64_t room_end = index + 1 < placed.size() ? placed[index + 1].offset.value : INT64_MAX;
        findings.push_back(overlap_of(inquiry.program, placed[furthest], placed[index], room_end));
      }
      if (placed[index].end_bytes > placed[furthest].end_bytes) furthest = index;
    }
  }
  return findings;
}

}  // namespace

extern const Rule overlapping_arguments{
    .id = "overlapping-arguments",
    .severity = Severity::Warning,
    .summary = "Two arguments in a kernel's metadata share bytes.",
    .why =
        "A runtime that is given the arguments one by one copies each to its `.offset`, so the later one overwrites a "
        "part of the earlier.",
    .example = {.target = "gfx906",
                .bad = "k:\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 4\n"
                       "  .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n.amdgpu_metadata\namdhsa.version: [1, 2]\n"
                       "amdhsa.kernels:\n  - .name: k\n    .symbol: k.kd\n    .kernarg_segment_size: 16\n"
                       "    .kernarg_segment_align: 8\n    .group_segment_fixed_size: 0\n"
                       "    .private_segment_fixed_size: 0\n    .wavefront_size: 64\n    .sgpr_count: 14\n"
                       "    .vgpr_count: 4\n    .max_flat_workgroup_size: 256\n    .args:\n"
                       "      - {.name: out, .offset: 0, .size: 8, .value_kind: global_buffer}\n"
                       "      - {.name: count, .offset: 4, .size: 4, .value_kind: by_value}\n"
                       ".end_amdgpu_metadata\n",
                .good = "k:\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 4\n"
                        "  .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n.amdgpu_metadata\namdhsa.version: [1, 2]\n"
                        "amdhsa.kernels:\n  - .name: k\n    .symbol: k.kd\n    .kernarg_segment_size: 16\n"
                        "    .kernarg_segment_align: 8\n    .group_segment_fixed_size: 0\n"
                        "    .private_segment_fixed_size: 0\n    .wavefront_size: 64\n    .sgpr_count: 14\n"
                        "    .vgpr_count: 4\n    .max_flat_workgroup_size: 256\n    .args:\n"
                        "      - {.name: out, .offset: 0, .size: 8, .value_kind: global_buffer}\n"
                        "      - {.name: count, .offset: 8, .size: 4, .value_kind: by_value}\n"
                        ".end_amdgpu_metadata\n"},
    .check = find_overlapping_arguments,
};

}  // namespace gfxasm::rules
