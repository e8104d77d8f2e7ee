#include "ide/pressure/kernel_stats.h"

#include <algorithm>
#include <array>

#include "flow/footprint.h"
#include "ide/pressure/step_places.h"

namespace gfxasm {
namespace {

enum class InstructionClass : std::uint8_t { Matrix, Valu, Salu, Vmem, Smem, Lds, Export, Branch, Wait };
constexpr auto instruction_class_names =
    std::to_array<std::string_view>({"matrix", "valu", "salu", "vmem", "smem", "lds", "export", "branch", "wait"});

InstructionClass instruction_class_of(const flow::Code& code, Index step) {
  const Form& form = code.form(step);
  const std::string_view name = code.mnemonic(step);
  if (code[step].transfer != flow::Transfer::None) return InstructionClass::Branch;
  for (const std::string_view start : {"s_wait", "s_nop", "v_nop", "s_barrier", "s_sleep", "s_delay_alu"}) {
    if (name.starts_with(start)) return InstructionClass::Wait;
  }
  if (form.has(Trait::Wmma) || form.has(Trait::Swmmac) || (form.has(Trait::Mai) && !name.starts_with("v_accvgpr")))
    return InstructionClass::Matrix;
  if (form.has(Trait::Vmem)) return InstructionClass::Vmem;
  if (form.has(Trait::Smem)) return InstructionClass::Smem;
  if (form.has(Trait::Ds) || form.has(Trait::LdsDirect)) return InstructionClass::Lds;
  if (form.has(Trait::Export)) return InstructionClass::Export;
  return name.starts_with("s_") ? InstructionClass::Salu : InstructionClass::Valu;
}

void add_declared_stats(const DeclaredKernel& kernel, KernelStats& stats) {
  const std::optional<isa::Resources> resources = kernel.resources();
  if (!resources) return;
  stats.target = kernel.target();
  stats.allocated = kernel.registers_for(stats.used);
  stats.resources = *resources;
  stats.lds_bytes = resources->lds_bytes;
  stats.scratch_bytes = kernel.value(".amdhsa_private_segment_fixed_size");
}

/// The step of the peak.
Index add_peak(const flow::Code& code, KernelStats& stats) {
  for (const auto& [step, live] : stats.pressure) {
    stats.peak.raise_to(live);
    stats.code_bytes += code[step].size_bytes;
  }
  const auto weight = [](const flow::StepPressure& each) {
    return std::pair(each.live.vgprs + each.live.agprs, each.live.sgprs);
  };
  return std::ranges::max_element(stats.pressure, {}, weight)->step;
}

KernelStats stats_of_unit(Snapshot& snapshot, Index index, const flow::Footprint& footprint,
                          std::span<const DeclaredKernel> kernels) {
  const Program& program = snapshot.program();
  flow::Flow& flow = *snapshot.analysis().flow;
  const flow::Unit& unit = flow.graph().units()[index];
  const isa::Chip& chip = *program.target.chip;
  const RegisterCounts used = footprint.counts();
  const isa::SgprReserves reserves{static_cast<bool>(footprint.vcc),
                                   chip.has_xnack && program.target.xnack != isa::FeatureSetting::Off,
                                   static_cast<bool>(footprint.flat_scratch)};
  KernelStats stats{
      .kind = unit.kind,
      .target = program.target,
      .used = used,
      .is_complete = footprint.is_complete,
      .resources = {isa::combined_vgprs(chip, used.vgprs, used.agprs), isa::total_sgprs(chip, used.sgprs, reserves)},
      .pressure = flow.shared<flow::Pressure>().along(index)};
  if (unit.label != no_index) {
    stats.name = program.symbol_name(program.definitions[unit.label].symbol);
    stats.place = outermost_place(snapshot, program.definitions[unit.label].span);
  } else {
    stats.name = program.string(program.sections[flow.code()[unit.entry_step].address.section]);
    stats.place = outermost_place(snapshot, flow.code()[unit.entry_step].span);
  }
  if (unit.descriptor != no_index) add_declared_stats(kernels[unit.descriptor], stats);
  stats.peak_place = outermost_place(snapshot, flow.code()[add_peak(flow.code(), stats)].span);
  stats.occupancy = isa::occupancy_of(stats.target, stats.resources);
  stats.savings = isa::savings_for_more_waves(stats.target, stats.resources);
  return stats;
}

}  // namespace

std::vector<KernelStats> kernel_stats(Snapshot& snapshot) {
  if (!snapshot.has_program()) return {};
  flow::Flow& flow = *snapshot.analysis().flow;
  const std::span<const flow::Unit> units = flow.graph().units();
  std::vector<Index> shown;
  for (Index unit = 0; unit < units.size(); ++unit) {
    if (units[unit].kind != flow::UnitKind::Stray && !flow.shared<flow::Pressure>().along(unit).empty())
      shown.push_back(unit);
  }
  std::ranges::stable_sort(shown, {}, [&](Index unit) { return units[unit].entry_step; });
  const std::vector<DeclaredKernel> kernels = declared_kernels(snapshot.program());
  const std::vector<flow::Footprint> footprints = flow::footprints_of(flow, flow.graph());
  std::vector<KernelStats> all;
  all.reserve(shown.size());
  for (const Index unit : shown) all.push_back(stats_of_unit(snapshot, unit, footprints[unit], kernels));
  return all;
}

std::vector<KernelStats> kernel_stats_at(Snapshot& snapshot, const Cursor& cursor) {
  std::vector<KernelStats> all = kernel_stats(snapshot);
  const auto starts_here = [&](const KernelStats& stats) {
    return stats.place.file == cursor.file &&
           cursor.file->line_of(stats.place.range.begin) == cursor.file->line_of(cursor.offset);
  };
  if (std::ranges::any_of(all, starts_here)) {
    std::erase_if(all, std::not_fn(starts_here));
    return all;
  }
  const std::vector<Index> steps = steps_from_line(snapshot, cursor);
  std::erase_if(all, [&](const KernelStats& stats) {
    return std::ranges::none_of(steps, [&](Index step) {
      return std::ranges::binary_search(stats.pressure, step, {}, &flow::StepPressure::step);
    });
  });
  return all;
}

InstructionMix instruction_mix(Snapshot& snapshot, const KernelStats& stats) {
  const flow::Code& code = snapshot.analysis().flow->code();
  InstructionMix mix;
  for (const std::string_view name : instruction_class_names) mix.classes.push_back({name});
  std::map<std::string_view, std::uint32_t> counts;
  for (const flow::StepPressure& each : stats.pressure) {
    ++mix.classes[static_cast<size_t>(instruction_class_of(code, each.step))].count;
    ++counts[code.mnemonic(each.step)];
  }
  for (const auto& [name, count] : counts) mix.mnemonics.push_back({name, count});
  std::ranges::stable_sort(mix.mnemonics, std::greater(), &NamedCount::count);
  return mix;
}

std::vector<RegisterCounts> pressure_profile(const KernelStats& stats, size_t count) {
  std::vector<RegisterCounts> profile(std::min(count, stats.pressure.size()));
  for (size_t index = 0; index < stats.pressure.size(); ++index)
    profile[index * profile.size() / stats.pressure.size()].raise_to(stats.pressure[index].live);
  return profile;
}

std::vector<std::string_view> occupancy_limits(const isa::Occupancy& occupancy) {
  std::vector<std::string_view> limits;
  if (occupancy.waves == occupancy.most_waves) return limits;
  if (occupancy.by_vgprs == occupancy.waves) limits.emplace_back("vgprs");
  if (occupancy.by_sgprs == occupancy.waves) limits.emplace_back("sgprs");
  if (occupancy.by_lds == occupancy.waves)
    limits.emplace_back(occupancy.by_group_size == occupancy.waves ? "workgroup-size" : "lds");
  return limits;
}

std::string_view name_of(flow::UnitKind kind) {
  return kind == flow::UnitKind::Kernel ? "kernel" : kind == flow::UnitKind::Function ? "function" : "fragment";
}

}  // namespace gfxasm
