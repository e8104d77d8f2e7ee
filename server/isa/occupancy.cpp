// The figures are those of LLVM 22's AMDGPUBaseInfo.cpp and AMDGPUSubtarget.cpp. A test compares them with its output.
#include "isa/occupancy.h"

#include <algorithm>

namespace gfxasm::isa {
namespace {

constexpr std::int64_t kibibyte = 1024;

struct SimdCapacity {
  int waves = 0;
  int vgprs = 0;
  int vgpr_granule = 0;
};

SimdCapacity capacity_of(const Target& target) {
  const Chip& chip = *target.chip;
  if (has_unified_vgprs(chip)) return {8, 512, 8};
  if (chip.generation < Generation::Gfx10) return {10, 256, 4};
  const bool has_larger_file = chip.generation == Generation::Gfx12 || chip.name == "gfx1100" ||
                               chip.name == "gfx1101" || chip.name == "gfx1151";
  const SimdCapacity wave32 = chip.architecture == "RDNA1" ? SimdCapacity{20, 1024, 8}
                              : has_larger_file            ? SimdCapacity{16, 1536, 24}
                                                           : SimdCapacity{16, 1024, 16};
  const int width = target.wave_size / 32;
  return {wave32.waves, wave32.vgprs / width, wave32.vgpr_granule / width};
}

int waves_by_sgprs(const Chip& chip, int sgprs, int most_waves) {
  if (!allocates_sgprs(chip)) return most_waves;
  const auto steps_above = [&](std::initializer_list<int> bounds) {
    return static_cast<int>(std::ranges::count_if(bounds, [&](int bound) { return sgprs > bound; }));
  };
  const int lost = chip.generation >= Generation::Gfx8 ? steps_above({80, 88, 100}) : steps_above({48, 56, 64, 72, 80});
  return std::min(10 - lost, most_waves);
}

/// The SIMDs among which a workgroup's waves are spread, with what they share.
struct GroupHome {
  int simds = 4;
  int barriers = 16;
  std::int64_t lds_bytes = 64 * kibibyte;
};

GroupHome group_home_of(const Chip& chip, const Resources& resources) {
  if (chip.generation == Generation::Gfx125) return {.lds_bytes = 320 * kibibyte};
  if (chip.generation >= Generation::Gfx10)
    return resources.is_cu_mode ? GroupHome{.simds = 2} : GroupHome{.barriers = 32, .lds_bytes = 128 * kibibyte};
  if (chip.name == "gfx950") return {.lds_bytes = 160 * kibibyte};
  return chip.generation == Generation::Gfx6 ? GroupHome{.lds_bytes = 32 * kibibyte} : GroupHome{};
}

/// The better of the largest workgroups and of the smallest, which may then grow into the slots that are left.
int waves_by_groups(const Target& target, const Resources& resources, std::int64_t lds_bytes) {
  const GroupHome home = group_home_of(*target.chip, resources);
  const int most_waves = capacity_of(target).waves;
  const int slots = most_waves * home.simds;
  const auto waves_in = [&](int size) { return std::max(1, (size + target.wave_size - 1) / target.wave_size); };
  const auto groups_of = [&](int waves) {
    // A workgroup of one wave needs no barrier.
    const int by_slots = waves == 1 ? slots : std::min(slots / waves, home.barriers);
    return static_cast<int>(std::min<std::int64_t>(by_slots, home.lds_bytes / std::max<std::int64_t>(lds_bytes, 1)));
  };
  const int least = waves_in(resources.least_group_size);
  const int most = waves_in(resources.most_group_size);
  int waves = groups_of(most) * most;
  if (const int groups = groups_of(least); groups * least > waves) waves = groups * std::min(slots / groups, most);
  return std::clamp((waves + home.simds - 1) / home.simds, 1, most_waves);
}

/// The least that must be taken from `amount` for `is_enough` to hold of the rest. It must hold of zero.
template <typename Amount, typename IsEnough>
Amount least_saving(Amount amount, IsEnough is_enough) {
  Amount kept = 0;
  for (Amount too_much = amount + 1; too_much - kept > 1;) {
    const Amount middle = kept + ((too_much - kept) / 2);
    (is_enough(middle) ? kept : too_much) = middle;
  }
  return amount - kept;
}

}  // namespace

bool has_agprs(const Chip& chip) {
  return chip.generation == Generation::Gfx9 && chip.architecture.starts_with("CDNA");
}

bool has_unified_vgprs(const Chip& chip) {
  return has_agprs(chip) && chip.name != "gfx908";
}

int combined_vgprs(const Chip& chip, int vgprs, int agprs) {
  if (!has_unified_vgprs(chip) || agprs == 0) return std::max(vgprs, agprs);
  return static_cast<int>(rounded_up(std::max(vgprs, 1), accum_offset_granule)) + agprs;
}

int descriptor_vgpr_granule(const Target& target) {
  if (target.generation() == Generation::Gfx125) return 16;
  return has_unified_vgprs(*target.chip) || target.wave_size == 32 ? 8 : 4;
}

bool allocates_sgprs(const Chip& chip) {
  return chip.generation < Generation::Gfx10;
}

int count_reserved_sgprs(const Chip& chip, SgprReserves reserves) {
  // Each has a fixed place below the one before, so it brings those along.
  if (allocates_sgprs(chip) && chip.generation >= Generation::Gfx8) {
    const bool has_architected_scratch = has_unified_vgprs(chip) && chip.name != "gfx90a";
    if (reserves.flat_scratch || has_architected_scratch) return 6;
    if (reserves.xnack_mask) return 4;
  }
  if (chip.generation < Generation::Gfx8 && reserves.flat_scratch) return 4;
  return reserves.vcc ? 2 : 0;
}

int total_sgprs(const Chip& chip, int sgprs, SgprReserves reserves) {
  // These two set up a wave's SGPRs wrongly unless it has just this many.
  if (chip.name == "gfx802" || chip.name == "gfx805") return 96;
  return sgprs + count_reserved_sgprs(chip, reserves);
}

Occupancy occupancy_of(const Target& target, const Resources& resources) {
  const SimdCapacity simd = capacity_of(target);
  const int vgprs = static_cast<int>(rounded_up(std::max(resources.vgprs, 1), simd.vgpr_granule));
  Occupancy occupancy{.most_waves = simd.waves,
                      .by_vgprs = std::clamp(simd.vgprs / vgprs, 1, simd.waves),
                      .by_sgprs = waves_by_sgprs(*target.chip, resources.sgprs, simd.waves),
                      .by_lds = waves_by_groups(target, resources, resources.lds_bytes),
                      .by_group_size = waves_by_groups(target, resources, 0)};
  occupancy.by_group_size = std::max(occupancy.by_group_size, occupancy.by_lds);
  occupancy.waves = std::min({occupancy.by_vgprs, occupancy.by_sgprs, occupancy.by_lds});
  return occupancy;
}

std::optional<Savings> savings_for_more_waves(const Target& target, const Resources& resources) {
  const Occupancy now = occupancy_of(target, resources);
  const bool has_fixed_sgprs = total_sgprs(*target.chip, 0, {}) == total_sgprs(*target.chip, 1, {});
  if (now.waves == now.by_group_size || (has_fixed_sgprs && now.waves == now.by_sgprs)) return std::nullopt;
  const auto saving_of = [&](auto Resources::* resource, int Occupancy::* limit) {
    return least_saving(resources.*resource, [&](auto amount) {
      Resources fewer = resources;
      fewer.*resource = amount;
      return occupancy_of(target, fewer).*limit > now.waves;
    });
  };
  return Savings{saving_of(&Resources::vgprs, &Occupancy::by_vgprs), saving_of(&Resources::sgprs, &Occupancy::by_sgprs),
                 saving_of(&Resources::lds_bytes, &Occupancy::by_lds)};
}

}  // namespace gfxasm::isa
