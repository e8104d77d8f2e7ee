#include "project/candidates.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/directives.h"
#include "isa/instructions.h"

namespace gfxasm {
namespace {

using Chips = std::vector<const isa::Chip*>;

constexpr std::string_view accum_offset_field = ".amdhsa_accum_offset";

/// Lower for the chips that more assembly is written for.
size_t rarity_of(const isa::Chip* chip) {
  static constexpr std::array<std::string_view, 15> commonest{"gfx942",  "gfx90a",  "gfx950",  "gfx908",  "gfx906",
                                                              "gfx900",  "gfx1100", "gfx1030", "gfx1201", "gfx1151",
                                                              "gfx1250", "gfx1010", "gfx803",  "gfx700",  "gfx600"};
  return std::ranges::find(commonest, chip->name) - commonest.begin();
}

bool is_among(const Chips& chips, const isa::Chip& chip) {
  return std::ranges::find(chips, &chip) != chips.end();
}

/// A descriptor that lacks the field is refused wherever the field exists.
Chips chips_without_accum_offset() {
  const Chips with = isa::chips_with_descriptor_field(accum_offset_field);
  Chips without;
  for (const isa::Chip& chip : isa::chips()) {
    if (!is_among(with, chip)) without.push_back(&chip);
  }
  return without;
}

bool looks_like_amdgpu(std::string_view name) {
  static constexpr std::array<std::string_view, 9> prefixes{"v_",      "s_",       "ds_",  "buffer_", "flat_",
                                                            "global_", "scratch_", ".amd", ".hsa_"};
  return name == ".long" || std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

}  // namespace

void CodeClues::read(const TreeFile& part, std::map<std::string, Clue>& by_name, std::vector<std::string>& macros) {
  const std::string_view text = part.file->text();
  size_t code_size = 0;
  for (const WrittenStatement& statement : part.statements()) {
    const std::string_view rest = text.substr(statement.name.end, statement.range.end - statement.name.end);
    const std::string_view operands = trimmed(rest);
    if (statement.name.empty() || rest.starts_with('\\') || operands.starts_with('=')) continue;
    std::string name = lower_case(statement.name.in(text));
    if (name == ".macro") macros.push_back(lower_case(word_from(operands, 0).in(operands)));
    if (name[0] != '.' && !statement.is_in_body && looks_like_amdgpu(name)) ++code_size;
    if (name.starts_with("v_") && contains(operands, "vcc"))
      ++(contains(operands, "vcc_") ? half_masks_ : whole_masks_);
    Clue& clue = by_name[std::move(name)];
    ++clue.count;
    if (!statement.is_conditional && !statement.is_in_body) ++clue.sure_count;
  }
  longest_code_ = std::max(longest_code_, code_size);
  tests_version_ = tests_version_ ||
                   last_place_of(text, {".amdgcn.gfx_generation", ".option.machine_version"}) != std::string_view::npos;
}

CodeClues::CodeClues(const IncludeTree& tree) {
  std::map<std::string, Clue> by_name;
  std::vector<std::string> macros;
  for (const TreeFile& part : tree) read(part, by_name, macros);
  for (const std::string& macro : macros) by_name.erase(macro);
  const bool has_accum_offset = by_name.contains(std::string(accum_offset_field));
  for (auto& [name, clue] : by_name) {
    if (name == ".amdhsa_kernel") {
      if (!has_accum_offset) clue.chips = chips_without_accum_offset();
    } else {
      clue.chips = name.starts_with(".amdhsa_") ? isa::chips_with_descriptor_field(name)
                                                : isa::chips_with_mnemonic(isa::split_mnemonic(name).name);
    }
    has_any_ = has_any_ || !clue.chips.empty() || looks_like_amdgpu(name);
    if (!clue.chips.empty()) clues_.push_back(std::move(clue));
  }
}

bool CodeClues::are_alike(const isa::Chip& left, const isa::Chip& right) const {
  return left.architecture == right.architecture && std::ranges::all_of(clues_, [&](const Clue& clue) {
           return is_among(clue.chips, left) == is_among(clue.chips, right);
         });
}

std::vector<Candidate> CodeClues::candidates(const Chips& chips, std::optional<int> wave_size,
                                             Grouping grouping) const {
  Chips by_rarity = chips;
  std::ranges::stable_sort(by_rarity, {}, rarity_of);
  std::vector<Candidate> found;
  for (const isa::Chip* const chip : by_rarity) {
    for (const int size : chip->wave_sizes()) {
      if (size != wave_size.value_or(size)) continue;
      const auto alike = std::ranges::find_if(found, [&](const Candidate& other) {
        return grouping == Grouping::ByKind && other.target.wave_size == size && are_alike(*other.target.chip, *chip);
      });
      (alike == found.end() ? found.emplace_back(Candidate{{chip, size}}) : *alike).chips.push_back(chip);
    }
  }
  for (Candidate& candidate : found) {
    for (const Clue& clue : clues_) {
      if (is_among(clue.chips, *candidate.target.chip)) continue;
      candidate.sure_misses += clue.sure_count;
      candidate.possible_misses += clue.count;
    }
  }
  const int likely_size = whole_masks_ > half_masks_ ? 64 : 32;
  std::ranges::stable_sort(found, {}, [&](const Candidate& each) {
    const bool has_choice = each.target.chip->wave_sizes().size() > 1;
    return std::tuple(each.sure_misses, std::bit_width(each.possible_misses),
                      has_choice && each.target.wave_size != likely_size);
  });
  return found;
}

}  // namespace gfxasm
