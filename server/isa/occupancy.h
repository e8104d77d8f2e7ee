// How registers and LDS are handed out to waves, and how many waves then fit on a SIMD.
#pragma once

#include "isa/target.h"

namespace gfxasm::isa {

constexpr std::int64_t rounded_up(std::int64_t count, std::int64_t granule) {
  return (count + granule - 1) / granule * granule;
}

bool has_agprs(const Chip& chip);
/// True from gfx90a on, where a wave's AGPRs follow its VGPRs in one allocation.
bool has_unified_vgprs(const Chip& chip);
/// The AGPRs of a unified allocation start at a multiple of this.
constexpr int accum_offset_granule = 4;

/// The least `.amdhsa_next_free_vgpr` that holds both.
int combined_vgprs(const Chip& chip, int vgprs, int agprs);

/// A descriptor counts registers in blocks of these sizes. The hardware's own blocks may be larger.
int descriptor_vgpr_granule(const Target& target);
constexpr int descriptor_sgpr_granule = 8;

/// False from gfx10 on, where every wave gets all the SGPRs.
bool allocates_sgprs(const Chip& chip);

/// The special registers that lie at the top of a wave's SGPRs.
struct SgprReserves {
  bool vcc = false;
  bool xnack_mask = false;
  bool flat_scratch = false;
};

int count_reserved_sgprs(const Chip& chip, SgprReserves reserves);
/// What a wave asks for if its code names `sgprs` of them.
int total_sgprs(const Chip& chip, int sgprs, SgprReserves reserves);

/// What each wave or workgroup of a kernel takes.
struct Resources {
  /// As `combined_vgprs` and `total_sgprs` count them.
  int vgprs = 0;
  int sgprs = 0;
  std::int64_t lds_bytes = 0;
  /// The work-items that a workgroup may have.
  int least_group_size = 1;
  int most_group_size = 256;
  /// On gfx10 to gfx12: a workgroup stays in one compute unit, and not in a pair of them.
  bool is_cu_mode = false;
};

/// In waves per SIMD.
struct Occupancy {
  int waves = 0;
  /// What the chip can hold.
  int most_waves = 0;
  /// What each resource would allow by itself. `by_lds` is never above `by_group_size`.
  int by_vgprs = 0;
  int by_sgprs = 0;
  int by_lds = 0;
  int by_group_size = 0;
};

/// As LLVM 22 reckons it, which does not round LDS up to the hardware's blocks.
Occupancy occupancy_of(const Target& target, const Resources& resources);

struct Savings {
  int vgprs = 0;
  int sgprs = 0;
  std::int64_t lds_bytes = 0;
};

/// The least that must go, of all three together, to fit more waves. Nothing if no saving would.
std::optional<Savings> savings_for_more_waves(const Target& target, const Resources& resources);

}  // namespace gfxasm::isa
