#include "isa/target.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/spelling.h"
#include "base/strings.h"

namespace gfxasm::isa {
namespace {

using enum Generation;

// Name, generation, architecture, xnack, sramecc, aliases. A test compares the rows with what llvm-mc accepts.
constexpr std::array chip_table{
    Chip{"gfx600", Gfx6, "GCN1", false, false, "tahiti"},
    Chip{"gfx601", Gfx6, "GCN1", false, false, "pitcairn verde"},
    Chip{"gfx602", Gfx6, "GCN1", false, false, "hainan oland"},
    Chip{"gfx700", Gfx7, "GCN2", false, false, "kaveri"},
    Chip{"gfx701", Gfx7, "GCN2", false, false, "hawaii"},
    Chip{"gfx702", Gfx7, "GCN2"},
    Chip{"gfx703", Gfx7, "GCN2", false, false, "kabini mullins"},
    Chip{"gfx704", Gfx7, "GCN2", false, false, "bonaire"},
    Chip{"gfx705", Gfx7, "GCN2"},
    Chip{"gfx801", Gfx8, "GCN3", true, false, "carrizo"},
    Chip{"gfx802", Gfx8, "GCN3", false, false, "iceland tonga"},
    Chip{"gfx803", Gfx8, "GCN3", false, false, "fiji polaris10 polaris11"},
    Chip{"gfx805", Gfx8, "GCN3", false, false, "tongapro"},
    Chip{"gfx810", Gfx8, "GCN3", true, false, "stoney"},
    Chip{"gfx900", Gfx9, "GCN5", true, false},
    Chip{"gfx902", Gfx9, "GCN5", true, false},
    Chip{"gfx904", Gfx9, "GCN5", true, false},
    Chip{"gfx906", Gfx9, "GCN5", true, true},
    Chip{"gfx909", Gfx9, "GCN5", true, false},
    Chip{"gfx90c", Gfx9, "GCN5", true, false},
    Chip{"gfx9-generic", Gfx9, "GCN5", true, false},
    Chip{"gfx908", Gfx9, "CDNA1", true, true},
    Chip{"gfx90a", Gfx9, "CDNA2", true, true},
    Chip{"gfx942", Gfx9, "CDNA3", true, true},
    Chip{"gfx950", Gfx9, "CDNA4", true, true},
    Chip{"gfx9-4-generic", Gfx9, "CDNA3", true, true},
    Chip{"gfx1010", Gfx10, "RDNA1", true, false},
    Chip{"gfx1011", Gfx10, "RDNA1", true, false},
    Chip{"gfx1012", Gfx10, "RDNA1", true, false},
    Chip{"gfx1013", Gfx10, "RDNA1", true, false},
    Chip{"gfx10-1-generic", Gfx10, "RDNA1", true, false},
    Chip{"gfx1030", Gfx10, "RDNA2"},
    Chip{"gfx1031", Gfx10, "RDNA2"},
    Chip{"gfx1032", Gfx10, "RDNA2"},
    Chip{"gfx1033", Gfx10, "RDNA2"},
    Chip{"gfx1034", Gfx10, "RDNA2"},
    Chip{"gfx1035", Gfx10, "RDNA2"},
    Chip{"gfx1036", Gfx10, "RDNA2"},
    Chip{"gfx10-3-generic", Gfx10, "RDNA2"},
    Chip{"gfx1100", Gfx11, "RDNA3"},
    Chip{"gfx1101", Gfx11, "RDNA3"},
    Chip{"gfx1102", Gfx11, "RDNA3"},
    Chip{"gfx1103", Gfx11, "RDNA3"},
    Chip{"gfx1150", Gfx11, "RDNA3.5"},
    Chip{"gfx1151", Gfx11, "RDNA3.5"},
    Chip{"gfx1152", Gfx11, "RDNA3.5"},
    Chip{"gfx1153", Gfx11, "RDNA3.5"},
    Chip{"gfx11-generic", Gfx11, "RDNA3"},
    Chip{"gfx1200", Gfx12, "RDNA4"},
    Chip{"gfx1201", Gfx12, "RDNA4"},
    Chip{"gfx12-generic", Gfx12, "RDNA4"},
    Chip{"gfx1250", Gfx125, "CDNA5", true, true},
    Chip{"gfx1251", Gfx125, "CDNA5", true, true},
};

Error unknown_target(const std::string& name) {
  NearestName nearest(name);
  for (const Chip& chip : chip_table) {
    nearest.consider(chip.name);
    for (const std::string_view alias : split(chip.aliases, " ")) nearest.consider(alias);
  }
  return {formatted("unknown target '{}'{}", name,
                    nearest.best() ? did_you_mean(nearest.best()) : "; 'gfxasm targets' lists the known ones")};
}

Result<Target> with_feature(Target target, std::string_view feature) {
  const bool has_sign = feature.ends_with('+') || feature.ends_with('-');
  const std::string_view name = feature.substr(0, feature.size() - (has_sign ? 1 : 0));
  if (name != "xnack" && name != "sramecc") {
    return Error{formatted("unknown target feature '{}'; the features are 'xnack' and 'sramecc'", name)};
  }
  if (!has_sign) return Error{formatted("target feature '{0}' needs a sign: '{0}+' or '{0}-'", name)};
  if (!(name == "xnack" ? target.chip->has_xnack : target.chip->has_sramecc)) {
    return Error{formatted("{} has no '{}' feature", target.chip->name, name)};
  }
  FeatureSetting& setting = name == "xnack" ? target.xnack : target.sramecc;
  if (setting != FeatureSetting::Any) return Error{formatted("target feature '{}' is given twice", name)};
  setting = feature.ends_with('+') ? FeatureSetting::On : FeatureSetting::Off;
  return target;
}

}  // namespace

std::string_view name_of(Generation generation) {
  static constexpr std::array<std::string_view, 8> names{"gfx6",  "gfx7",  "gfx8",  "gfx9",
                                                         "gfx10", "gfx11", "gfx12", "gfx12.5"};
  return names.at(static_cast<size_t>(generation));
}

std::vector<int> Chip::wave_sizes() const {
  // LLVM 22 lets wave64 pass on gfx1250, but the hardware has none (CDNA5 ISA manual, chapter 1).
  if (generation == Gfx125) return {32};
  return generation >= Gfx10 ? std::vector{32, 64} : std::vector{64};
}

std::span<const Chip> chips() {
  return chip_table;
}

const Chip* find_chip(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const Chip& chip : chip_table) {
    if (chip.name == wanted) return &chip;
  }
  for (const Chip& chip : chip_table) {
    if (std::ranges::count(split(chip.aliases, " "), wanted) > 0) return &chip;
  }
  return nullptr;
}

size_t index_of(const Chip& chip) {
  return &chip - chip_table.data();
}

std::string Target::id() const {
  std::string text(chip->name);
  if (sramecc != FeatureSetting::Any) text += sramecc == FeatureSetting::On ? ":sramecc+" : ":sramecc-";
  if (xnack != FeatureSetting::Any) text += xnack == FeatureSetting::On ? ":xnack+" : ":xnack-";
  return text;
}

Target default_target(const Chip& chip) {
  return {.chip = &chip, .wave_size = chip.default_wave_size()};
}

Result<Target> parse_target(std::string_view id) {
  const std::string text = lower_case(trimmed(id));
  const std::string name = text.substr(0, text.find(':'));
  const auto* const dropped = std::ranges::find(dropped_chips, name);
  const Chip* const chip = find_chip(dropped == dropped_chips.end() ? name : heir_of_dropped_chips);
  if (chip == nullptr) return unknown_target(name);
  Result<Target> target = default_target(*chip);
  if (dropped != dropped_chips.end()) target->dropped_name = *dropped;
  for (const std::string_view feature : split(std::string_view(text).substr(name.size()), ":")) {
    if (target) target = with_feature(*target, feature);
  }
  return target;
}

Result<Target> with_wave_size(Target target, int wave_size) {
  if (wave_size != 32 && wave_size != 64) return Error{formatted("the wave size is 32 or 64, not {}", wave_size)};
  if (std::ranges::count(target.chip->wave_sizes(), wave_size) == 0) {
    return Error{formatted("{} has no wave{}: it is wave{} only", target.chip->name, wave_size,
                           target.chip->default_wave_size())};
  }
  target.wave_size = wave_size;
  return target;
}

std::string summary_of(const std::vector<const Chip*>& set) {
  const auto is_member = [&](const Chip& chip) { return std::ranges::count(set, &chip) > 0; };
  const auto holds_all_like = [&](const Chip& chip, auto Chip::* property) {
    return std::ranges::all_of(chip_table, [&](const Chip& other) {
      return other.*property != chip.*property || other.is_generic() || is_member(other);
    });
  };
  std::vector<std::string> names;
  const auto add = [&](std::string name) {
    if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  };
  for (const Chip& chip : chip_table) {
    if (chip.is_generic() || !is_member(chip)) continue;
    if (chip.generation != Gfx125 && holds_all_like(chip, &Chip::generation)) {
      add(std::string(name_of(chip.generation)));
    } else if (chip.architecture.starts_with("RDNA") && holds_all_like(chip, &Chip::architecture)) {
      add(formatted("{}x", chip.name.substr(0, chip.name.size() - 1)));
    } else {
      add(std::string(chip.name));
    }
  }
  if (names.empty()) {
    for (const Chip* chip : set) add(std::string(chip->name));
  }
  return listed(names, "and");
}

}  // namespace gfxasm::isa
