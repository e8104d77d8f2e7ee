// isa/ knows the chips and their instructions. It knows nothing of LLVM's classes, of users' files or of editors.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace gfxasm::isa {

/// Chips of one generation share their encodings, though not all their instructions.
enum class Generation : std::uint8_t { Gfx6, Gfx7, Gfx8, Gfx9, Gfx10, Gfx11, Gfx12, Gfx125 };

/// "gfx9"; "gfx12.5" for gfx1250 and gfx1251.
std::string_view name_of(Generation generation);

struct Chip {
  std::string_view name;
  Generation generation;
  /// AMD's name for the design, such as "CDNA3".
  std::string_view architecture;
  bool has_xnack = false;
  bool has_sramecc = false;
  /// Older names that LLVM takes for it, separated by spaces.
  std::string_view aliases;

  /// A generic target stands for what several chips have in common.
  bool is_generic() const { return name.ends_with("-generic"); }
  int default_wave_size() const { return generation >= Generation::Gfx10 ? 32 : 64; }
  /// The default first.
  std::vector<int> wave_sizes() const;
};

/// Every chip of LLVM 22, oldest first, with each generic target after the chips that it covers.
std::span<const Chip> chips();

/// By name or alias, in any case. Null if there is none.
const Chip* find_chip(std::string_view name);

/// The chips that LLVM has dropped, and the one with the same instructions that stands for them.
constexpr std::array<std::string_view, 2> dropped_chips{"gfx940", "gfx941"};
constexpr std::string_view heir_of_dropped_chips = "gfx942";

/// The place of `chip` in `chips()`.
size_t index_of(const Chip& chip);

enum class FeatureSetting : std::uint8_t { Any, Off, On };

/// Everything about the hardware that decides how a line assembles.
struct Target {
  const Chip* chip = nullptr;
  int wave_size = 0;
  FeatureSetting xnack = FeatureSetting::Any;
  FeatureSetting sramecc = FeatureSetting::Any;
  /// "gfx940" or "gfx941" if that was asked for. LLVM has dropped both, so `chip` is then gfx942.
  std::string_view dropped_name;

  /// With its features, as in "gfx90a:sramecc+:xnack-".
  std::string id() const;
  Generation generation() const { return chip->generation; }
  bool operator==(const Target&) const = default;
};

/// `chip` with its default wave size and no feature chosen.
Target default_target(const Chip& chip);

/// Reads "gfx942", "fiji", "gfx941" or "gfx90a:xnack-". The wave size is the chip's default.
Result<Target> parse_target(std::string_view id);

/// Fails if the chip cannot run waves of that size.
Result<Target> with_wave_size(Target target, int wave_size);

/// Names a set of chips briefly, by whole generations where it can: "gfx8, gfx9 and gfx1010". Generic targets are
/// named only if the set holds nothing else.
std::string summary_of(const std::vector<const Chip*>& set);

}  // namespace gfxasm::isa
