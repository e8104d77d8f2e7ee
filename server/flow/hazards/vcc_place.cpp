#include "flow/hazards/vcc_place.h"

namespace gfxasm::flow::hazards {

/// SGPRs are given out by 16, after up to six more have been added for VCC, XNACK and flat scratch (Vega ISA 3.6.2).
int vcc_sgpr_of(const Program& program, const KernelDescriptor& descriptor) {
  const auto value_of = [&](std::string_view name, std::int64_t otherwise) {
    for (const DescriptorLine& line : program.lines_of(descriptor)) {
      if (program.text(line.name) == name && line.has_value) return line.value;
    }
    return otherwise;
  };
  const std::int64_t named = value_of(".amdhsa_next_free_sgpr", -1);
  if (named < 0 || named > 102 || value_of(".amdhsa_reserve_vcc", 1) == 0) return -1;
  const bool has_xnack = program.target.chip->has_xnack && program.target.xnack != isa::FeatureSetting::Off;
  const int without_scratch = has_xnack ? 4 : 2;
  const int extra = value_of(".amdhsa_reserve_flat_scratch", 1) != 0 ? 6 : without_scratch;
  return static_cast<int>((named + extra + 15) / 16 * 16 - 2);
}

}  // namespace gfxasm::flow::hazards
