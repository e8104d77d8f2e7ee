#include "program/declared_kernel.h"

#include <algorithm>
#include <map>

#include "isa/directives.h"

namespace gfxasm {
namespace {

/// Above any count of registers or work-items that a chip has, and small enough to multiply.
constexpr std::int64_t most_counted = 1024;

int bounded_count(std::int64_t count) {
  return static_cast<int>(std::clamp<std::int64_t>(count, 0, most_counted));
}

void set_group_sizes(const KernelMetadata& metadata, isa::Resources& resources) {
  if (metadata.most_group_size && metadata.most_group_size->value > 0)
    resources.most_group_size = bounded_count(metadata.most_group_size->value);
  int required = metadata.required_group_size.empty() ? 0 : 1;
  for (const std::int64_t size : metadata.required_group_size) required = bounded_count(required * size);
  if (required > 0) resources.least_group_size = resources.most_group_size = required;
}

}  // namespace

void RegisterCounts::raise_to(RegisterCounts other) {
  *this = {std::max(vgprs, other.vgprs), std::max(agprs, other.agprs), std::max(sgprs, other.sgprs)};
}

const DescriptorLine* DeclaredKernel::line_of(std::string_view directive) const {
  const std::span<const DescriptorLine> lines = program_->lines_of(*descriptor_);
  const auto line =
      std::ranges::find(lines, directive, [&](const DescriptorLine& each) { return program_->text(each.name); });
  return line == lines.end() ? nullptr : &*line;
}

std::optional<DeclaredNumber> DeclaredKernel::field(std::string_view directive) const {
  const DescriptorLine* const line = line_of(directive);
  if (line == nullptr || !line->has_value) return std::nullopt;
  const Index buffer = line->name.buffer;
  return DeclaredNumber{
      {buffer, {line->name.range.begin, line->expression.end}}, {buffer, line->expression}, line->value};
}

std::optional<std::int64_t> DeclaredKernel::value(std::string_view directive) const {
  if (const DescriptorLine* const line = line_of(directive))
    return line->has_value ? std::optional(line->value) : std::nullopt;
  // A descriptor has required lines, so without any, they were not recorded.
  if (descriptor_->lines.count == 0) return std::nullopt;
  const isa::DescriptorField* const known = isa::find_descriptor_field(program_->target, directive);
  return known == nullptr ? std::nullopt : known->default_value;
}

int DeclaredKernel::count(std::string_view directive) const {
  return bounded_count(value(directive).value_or(0));
}

isa::Target DeclaredKernel::target() const {
  const std::optional<DeclaredNumber> is_wave32 = field(".amdhsa_wavefront_size32");
  if (!is_wave32) return program_->target;
  const Result<isa::Target> sized = isa::with_wave_size(program_->target, is_wave32->value != 0 ? 32 : 64);
  return sized ? *sized : program_->target;
}

isa::SgprReserves DeclaredKernel::reserves() const {
  const isa::Target& assembled = program_->target;
  return {.vcc = count(".amdhsa_reserve_vcc") != 0,
          .xnack_mask = assembled.chip->has_xnack && assembled.xnack != isa::FeatureSetting::Off,
          .flat_scratch = count(".amdhsa_reserve_flat_scratch") != 0};
}

std::optional<RegisterCounts> DeclaredKernel::registers() const {
  if (!field(".amdhsa_next_free_vgpr") || !field(".amdhsa_next_free_sgpr")) return std::nullopt;
  const isa::Chip& chip = *program_->target.chip;
  const int total = count(".amdhsa_next_free_vgpr");
  const int sgprs = count(".amdhsa_next_free_sgpr");
  if (!isa::has_unified_vgprs(chip)) return RegisterCounts{total, isa::has_agprs(chip) ? total : 0, sgprs};
  if (!field(".amdhsa_accum_offset")) return std::nullopt;
  const int vgprs = std::min(total, count(".amdhsa_accum_offset"));
  return RegisterCounts{vgprs, total - vgprs, sgprs};
}

std::optional<RegisterCounts> DeclaredKernel::registers_for(RegisterCounts used) const {
  const std::optional<RegisterCounts> declared = registers();
  if (!declared || used.agprs > 0 || used.vgprs <= declared->vgprs) return declared;
  return RegisterCounts{count(".amdhsa_next_free_vgpr"), 0, declared->sgprs};
}

std::optional<isa::Resources> DeclaredKernel::resources() const {
  const std::optional<RegisterCounts> declared = registers();
  const std::optional<std::int64_t> lds_bytes = value(".amdhsa_group_segment_fixed_size");
  if (!declared || !lds_bytes) return std::nullopt;
  isa::Resources resources{.vgprs = count(".amdhsa_next_free_vgpr"),
                           .sgprs = isa::total_sgprs(*program_->target.chip, declared->sgprs, reserves()),
                           .lds_bytes = std::clamp<std::int64_t>(*lds_bytes, 0, UINT32_MAX),
                           .is_cu_mode = value(".amdhsa_workgroup_processor_mode") == 0};
  if (metadata_) set_group_sizes(*metadata_, resources);
  return resources;
}

RegisterCounts DeclaredKernel::initial_registers() const {
  const auto sum = [&](std::initializer_list<std::pair<std::string_view, int>> sizes) {
    int total = 0;
    for (const auto& [directive, size] : sizes) total += count(directive) * size;
    return total;
  };
  const int user = sum({{".amdhsa_user_sgpr_private_segment_buffer", 4},
                        {".amdhsa_user_sgpr_dispatch_ptr", 2},
                        {".amdhsa_user_sgpr_queue_ptr", 2},
                        {".amdhsa_user_sgpr_kernarg_segment_ptr", 2},
                        {".amdhsa_user_sgpr_dispatch_id", 2},
                        {".amdhsa_user_sgpr_flat_scratch_init", 2},
                        {".amdhsa_user_sgpr_private_segment_size", 1},
                        {".amdhsa_user_sgpr_kernarg_preload_length", 1}});
  const int system = sum({{".amdhsa_system_sgpr_workgroup_id_x", 1},
                          {".amdhsa_system_sgpr_workgroup_id_y", 1},
                          {".amdhsa_system_sgpr_workgroup_id_z", 1},
                          {".amdhsa_system_sgpr_workgroup_info", 1},
                          {".amdhsa_system_sgpr_private_segment_wavefront_offset", 1}});
  return {.vgprs = count(".amdhsa_system_vgpr_workitem_id") + 1,
          .sgprs = std::max(user, count(".amdhsa_user_sgpr_count")) + system};
}

std::optional<int> DeclaredKernel::kernarg_pointer() const {
  if (value(".amdhsa_user_sgpr_kernarg_segment_ptr") != 1) return std::nullopt;
  return (4 * count(".amdhsa_user_sgpr_private_segment_buffer")) + (2 * count(".amdhsa_user_sgpr_dispatch_ptr")) +
         (2 * count(".amdhsa_user_sgpr_queue_ptr"));
}

std::optional<DeclaredNumber> DeclaredKernel::kernarg_size() const {
  if (metadata_ && metadata_->kernarg_size) return metadata_->kernarg_size;
  const std::optional<DeclaredNumber> size = field(".amdhsa_kernarg_size");
  return size && size->value > 0 ? size : std::nullopt;
}

std::vector<DeclaredKernel> declared_kernels(const Program& program) {
  std::map<std::string, KernelMetadata> by_symbol;
  for (KernelMetadata& metadata : read_kernel_metadata(program)) {
    const std::string symbol(metadata.symbol ? program.text(metadata.symbol) : "");
    by_symbol.emplace(symbol, std::move(metadata));
  }
  std::vector<DeclaredKernel> kernels;
  kernels.reserve(program.descriptors.size());
  for (const KernelDescriptor& descriptor : program.descriptors) {
    const auto found = by_symbol.find(std::string(program.text(descriptor.name)) + ".kd");
    kernels.emplace_back(program, descriptor, found == by_symbol.end() ? std::nullopt : std::optional(found->second));
  }
  return kernels;
}

}  // namespace gfxasm
