// The dependencies that the hardware leaves to the program. docs/hazard-tables.md describes the tables and their words.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "isa/target_set.h"

namespace gfxasm::isa {

/// From the most severe.
enum class HazardLevel : std::uint8_t {
  Warning,
  Info,
  /// LLVM pads it, and the manual says that there is no need. It only keeps an `s_nop` from being called useless.
  Quiet,
};

/// What is put between the two instructions. Those from `VaVdst` to `Idle` are fields of one `s_wait_alu`.
enum class Cure : std::uint8_t { SNop, VNop, VMov, SMov, Vscnt, VaVdst, VmVsrc, SaSdst, VaSdst, VaVcc, Idle };

/// How the instructions must relate, besides sharing a register.
enum class HazardLink : std::uint8_t {
  Overlap,
  SameRange,
  OtherRange,
  SameMnemonic,
  OtherMnemonic,
  SameHwreg,
  /// One names VCC, and the other the SGPRs that hold it.
  VccAlias,
  /// `before` marks the aligned pairs of registers that it touches.
  Pairs,
  /// `before` holds only until its register is written.
  Once,
  /// `before` and `first` write different registers, and `second` reads both.
  Both,
};

/// Both are choices: terms joined by `+`, in alternatives parted by commas.
struct HazardPart {
  std::string_view instructions;
  /// Empty if no register matters.
  std::string_view registers;
};

/// `second` must not follow `first` with fewer than `needed` instructions between them.
struct Hazard {
  std::string_view name;
  /// Why, as a clause.
  std::string_view reason;
  std::string_view source;
  TargetSet targets;

  /// If there is one, `first` starts the hazard only after it: within `within` VALU instructions, if that is not 0,
  /// with one of `through` between, and with none of `before_ends`.
  HazardPart before;
  int within = 0;
  std::string_view through;
  std::string_view before_ends;

  HazardPart first;
  /// These two narrow `first`, unless they are empty or 0.
  std::string_view kind;
  int passes = 0;
  HazardPart second;
  HazardLink link = HazardLink::Overlap;

  int needed = 0;
  /// The instructions that count. Empty for wait states.
  std::string_view counts;
  /// It is over after one of `ends`, after `unless_count` of `unless`, or after a wait on one of the counters `waits`
  /// for no more than have been counted.
  std::string_view ends;
  std::string_view unless;
  int unless_count = 0;
  std::vector<std::string_view> waits;
  /// With one of these between, it is at most an info.
  std::string_view doubt;

  HazardLevel level = HazardLevel::Warning;
  Cure cure = Cure::SNop;
  bool needs_expert_mode = false;
  /// True if LLVM 22 pads less or more than this.
  bool is_unlike_llvm = false;
  /// Empty if it holds for every setting.
  std::optional<FeatureSetting> xnack;
  std::optional<bool> is_for_b0;
};

/// Each row of the tables, and for MFMA once for each count of passes.
std::span<const Hazard> all_hazards();

using Hazards = std::vector<const Hazard*>;

struct Silicon {
  Target target;
  /// Means nothing but on gfx1250.
  bool is_a0 = false;
};

Hazards hazards_on(const Silicon& silicon);

/// Whether either input of an f8f6f4 instruction has 8 bits.
enum class MatrixInputs : std::uint8_t { Wide, Narrow };

/// 0 if `mnemonic` is no MFMA of that target.
int mfma_passes(const Target& target, std::string_view mnemonic, MatrixInputs inputs);

}  // namespace gfxasm::isa
