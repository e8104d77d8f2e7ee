#include "isa/renames.h"

#include <algorithm>
#include <stdexcept>

#include "base/lexical.h"
#include "base/strings.h"
#include "base/text_forms.h"
#include "isa/descriptions.h"
#include "isa/instructions.h"
#include "isa/pattern_book.h"

namespace gfxasm::isa {
namespace {

const Instruction* instruction_on(const Chip& chip, std::string_view mnemonic) {
  for (const int wave_size : chip.wave_sizes()) {
    if (const Instruction* found = find_instruction({.chip = &chip, .wave_size = wave_size}, mnemonic)) return found;
  }
  return nullptr;
}

/// A name is no proof: `v_add_u32` is an alias of `v_add_nc_u32` on gfx11, and another instruction on gfx8.
bool mean_the_same(std::string_view left, const Chip& left_chip, std::string_view right, const Chip& right_chip) {
  const std::optional<Description> first = describe_instruction(left, default_target(left_chip));
  const std::optional<Description> second = describe_instruction(right, default_target(right_chip));
  return first && second && first->summary == second->summary && first->formula == second->formula;
}

/// The target's name for an instruction that some other chip takes under both that name and `mnemonic`.
std::optional<std::string_view> name_through_aliases(std::string_view mnemonic, const Target& target) {
  for (const Chip* chip : chips_with_mnemonic(mnemonic)) {
    const Instruction& there = *instruction_on(*chip, mnemonic);
    std::vector<std::string_view> spellings = there.aliases;
    spellings.push_back(there.mnemonic);
    for (const std::string_view spelling : spellings) {
      const Instruction* here = find_instruction(target, spelling);
      if (here != nullptr && mean_the_same(mnemonic, *chip, here->mnemonic, *target.chip)) return here->mnemonic;
    }
  }
  return std::nullopt;
}

ReplacementKind kind_of(std::string_view field) {
  if (field == "exact" || field == "near") return ReplacementKind::Rename;
  if (field == "exact-lines" || field == "near-lines") return ReplacementKind::Rewrite;
  if (field == "advice") return ReplacementKind::Advice;
  if (field == "remove") return ReplacementKind::Remove;
  throw std::invalid_argument("no such kind of replacement: " + std::string(field));
}

/// Reads `code; code -- note`.
Replacement replacement_from(const PatternBook::Field& field) {
  Replacement replacement{.kind = kind_of(field.name), .is_exact = field.name.starts_with("exact")};
  const std::string_view text = field.text;
  const size_t dashes = text.find("--");
  if (dashes != std::string_view::npos) replacement.note = trimmed(text.substr(dashes + 2));
  for (const std::string_view line : split(text.substr(0, dashes), ";")) replacement.code.emplace_back(trimmed(line));
  return replacement;
}

std::vector<Replacement> written_replacements(std::string_view kind, std::string_view name, const Target& target) {
  const PatternBook& book = description_book();
  std::vector<Replacement> found;
  for (const PatternBook::Match& match : book.matches(kind, name, *target.chip)) {
    for (const PatternBook::Field& field : book.fields(match, target)) found.push_back(replacement_from(field));
  }
  return found;
}

std::optional<std::string_view> name_on(const Target& target, std::string_view mnemonic) {
  if (const Instruction* instruction = find_instruction(target, mnemonic)) return instruction->mnemonic;
  if (const std::optional<std::string_view> alias = name_through_aliases(mnemonic, target)) return alias;
  for (const Replacement& offer : written_replacements("instead", mnemonic, target)) {
    if (offer.kind != ReplacementKind::Rename || !offer.is_exact) continue;
    if (const Instruction* instruction = find_instruction(target, offer.code.front())) return instruction->mnemonic;
  }
  return std::nullopt;
}

/// Spells each mnemonic as the target does. False if the target lacks one.
bool respell(Replacement& replacement, const Target& target) {
  for (std::string& line : replacement.code) {
    const size_t length = std::min(line.find(' '), line.size());
    const std::optional<std::string_view> name = name_on(target, std::string_view(line).substr(0, length));
    if (!name) return false;
    line.replace(0, length, *name);
  }
  return true;
}

bool is_same_edit(const Replacement& left, const Replacement& right) {
  return left.kind == right.kind && left.code == right.code;
}

void add_if_new(std::vector<Replacement>& list, const Replacement& offer) {
  const auto is_same = [&](const Replacement& other) { return is_same_edit(offer, other); };
  if (std::ranges::none_of(list, is_same)) list.push_back(offer);
}

std::vector<Replacement> offers_that_exist(std::string_view kind, std::string_view mnemonic, const Target& target) {
  std::vector<Replacement> offers;
  for (Replacement& offer : written_replacements(kind, mnemonic, target)) {
    if (respell(offer, target)) add_if_new(offers, offer);
  }
  return offers;
}

std::string_view access_of(std::string_view mnemonic) {
  for (const std::string_view access : {"atomic", "store", "load"}) {
    if (contains(mnemonic, access)) return access;
  }
  return "other";
}

std::string_view without_value(std::string_view modifier) {
  return modifier.substr(0, modifier.find(':'));
}

bool takes_all(const Instruction& instruction, const std::vector<std::string>& code) {
  const std::string modifiers = joined(code, " ");
  return std::ranges::all_of(split(modifiers, " "), [&](std::string_view modifier) {
    return instruction.find_modifier(without_value(modifier)) != nullptr;
  });
}

}  // namespace

std::vector<Replacement> replacements_on(std::string_view mnemonic, const Target& target) {
  const std::string name = split_mnemonic(mnemonic).name;
  if (find_instruction(target, name) != nullptr) return offers_that_exist("changed", name, target);
  std::vector<Replacement> offers = offers_that_exist("instead", name, target);
  if (const std::optional<std::string_view> alias = name_through_aliases(name, target)) {
    const Replacement rename{.code = {std::string(*alias)}, .is_exact = true};
    // Where the target has the same instruction under another name, a rule may only add a caution to that name.
    std::erase_if(offers, [&](const Replacement& offer) { return !offer.is_exact && !is_same_edit(offer, rename); });
    add_if_new(offers, rename);
  }
  std::ranges::stable_sort(offers, {}, [](const Replacement& offer) { return std::pair(!offer.is_exact, offer.kind); });
  return offers;
}

std::optional<std::vector<std::string>> rewritten_lines(const Replacement& replacement,
                                                        std::span<const std::string_view> operands) {
  std::vector<std::string> lines;
  size_t needed = 0;
  for (const std::string& pattern : replacement.code) {
    std::string& line = lines.emplace_back();
    for (size_t index = 0; index < pattern.size(); ++index) {
      if (pattern[index] != '$' || !is_digit(pattern[index + 1])) {
        line += pattern[index];
        continue;
      }
      const size_t operand = pattern[++index] - '1';
      if (operand >= operands.size()) return std::nullopt;
      line += operands[operand];
      needed = std::max(needed, operand + 1);
    }
  }
  if (needed != 0 && needed < operands.size()) return std::nullopt;
  return lines;
}

std::vector<OtherName> other_names(std::string_view mnemonic, const Target& target) {
  const Instruction* own = find_instruction(target, split_mnemonic(mnemonic).name);
  if (own == nullptr) return {};
  std::vector<OtherName> names;
  for (const Chip& chip : chips()) {
    std::vector<std::string> candidates;
    if (const Instruction* there = instruction_on(chip, own->mnemonic)) candidates.emplace_back(there->mnemonic);
    for (const Replacement& offer : replacements_on(own->mnemonic, default_target(chip))) {
      if (offer.kind == ReplacementKind::Rename) candidates.push_back(offer.code.front());
    }
    for (const std::string& candidate : candidates) {
      if (candidate == own->mnemonic || !mean_the_same(own->mnemonic, *target.chip, candidate, chip)) continue;
      auto entry = std::ranges::find(names, candidate, &OtherName::mnemonic);
      if (entry == names.end()) entry = names.insert(entry, {candidate, {}});
      entry->chips.push_back(&chip);
    }
  }
  return names;
}

std::vector<Replacement> modifier_replacements_on(std::string_view modifier, std::string_view mnemonic,
                                                  const Target& target) {
  const std::optional<std::string_view> name = name_on(target, split_mnemonic(mnemonic).name);
  if (!name) return {};
  const Instruction& instruction = *find_instruction(target, *name);
  const std::string typed = without_blanks(modifier);
  if (instruction.find_modifier(without_value(typed)) != nullptr) return {};

  // A rule for the very value is more precise than one for the modifier, and so comes first.
  for (const std::string_view spelling : {std::string_view(typed), without_value(typed)}) {
    const std::string key = std::string(access_of(*name)) + "/" + std::string(spelling);
    std::vector<Replacement> found = written_replacements("modifier", key, target);
    std::erase_if(found, [&](const Replacement& offer) { return !takes_all(instruction, offer.code); });
    if (!found.empty()) return found;
  }
  return {};
}

}  // namespace gfxasm::isa
