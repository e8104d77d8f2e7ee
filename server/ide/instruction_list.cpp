#include "ide/instruction_list.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "isa/descriptions.h"
#include "isa/renames.h"

namespace gfxasm {
namespace {

bool has_name(const isa::Instruction& instruction, const std::string& pattern) {
  const std::string wanted = lower_case(pattern);
  const auto fits = [&](std::string_view name) {
    return contains(name, wanted) || fnmatch(wanted.c_str(), std::string(name).c_str(), 0) == 0;
  };
  return fits(instruction.mnemonic) || std::ranges::any_of(instruction.aliases, fits);
}

isa::Description description_of(const isa::Instruction& instruction, const isa::Target& target) {
  return isa::describe_instruction(instruction.mnemonic, target).value_or(isa::Description());
}

bool passes(const isa::Instruction& instruction, const isa::Target& target, const InstructionFilter& filter) {
  const auto is_named = [&](const std::string& name) { return has_name(instruction, name); };
  const auto takes = [&](const std::string& name) { return instruction.find_modifier(lower_case(name)) != nullptr; };
  const auto mentions = [&](const std::string& phrase) {
    const isa::Description description = description_of(instruction, target);
    return contains(lower_case(description.summary + " " + description.details), lower_case(phrase));
  };
  return (filter.names.empty() || std::ranges::any_of(filter.names, is_named)) &&
         std::ranges::all_of(filter.modifiers, takes) && std::ranges::all_of(filter.phrases, mentions);
}

ListedInstruction entry_of(const isa::Instruction& instruction, const isa::Target& target) {
  return {&instruction, description_of(instruction, target).summary};
}

/// The instruction of `to` that does what `instruction` does on `from`. Null if there is none.
const isa::Instruction* counterpart(const isa::Instruction& instruction, const isa::Target& from,
                                    const isa::Target& to) {
  const isa::Instruction* const namesake = isa::find_instruction(to, instruction.mnemonic);
  const std::vector<isa::Replacement> offers = isa::replacements_on(instruction.mnemonic, to);
  if (offers.empty()) return namesake;
  const std::string summary = description_of(instruction, from).summary;
  if (namesake != nullptr && description_of(*namesake, to).summary == summary) return namesake;
  for (const isa::Replacement& offer : offers) {
    const isa::Instruction* const other =
        offer.kind == isa::ReplacementKind::Rename ? isa::find_instruction(to, offer.code.front()) : nullptr;
    if (other != nullptr && (offer.is_exact || description_of(*other, to).summary == summary)) return other;
  }
  return nullptr;
}

}  // namespace

std::vector<ListedInstruction> list_instructions(const isa::Target& target, const InstructionFilter& filter) {
  std::vector<ListedInstruction> list;
  for (const std::string_view mnemonic : isa::mnemonics(target)) {
    const isa::Instruction& instruction = *isa::find_instruction(target, mnemonic);
    if (passes(instruction, target, filter)) list.push_back(entry_of(instruction, target));
  }
  return list;
}

TargetComparison compare_targets(const isa::Target& first, const isa::Target& second, const InstructionFilter& filter) {
  TargetComparison comparison;
  std::set<std::pair<std::string_view, std::string_view>> pairs;
  const auto add_pair = [&](std::vector<InstructionPair>& list, InstructionPair pair) {
    if (pairs.emplace(pair.first.instruction->mnemonic, pair.second.instruction->mnemonic).second)
      list.push_back(std::move(pair));
  };
  const auto sort_in = [&](const isa::Target& from, const isa::Target& to, std::vector<ListedInstruction>& only) {
    for (const ListedInstruction& entry : list_instructions(from, filter)) {
      const auto paired_with = [&](const isa::Instruction& other) {
        return &from == &first ? InstructionPair{entry, entry_of(other, to)}
                               : InstructionPair{entry_of(other, to), entry};
      };
      const std::string_view name = entry.instruction->mnemonic;
      const isa::Instruction* const same = counterpart(*entry.instruction, from, to);
      const isa::Instruction* const namesake = isa::find_instruction(to, name);
      if (same == nullptr && namesake == nullptr) only.push_back(entry);
      if (same != nullptr && same->mnemonic != name) add_pair(comparison.renamed, paired_with(*same));
      if (same != nullptr && same->mnemonic == name && pairs.emplace(name, name).second)
        comparison.shared.push_back(name);
      if (namesake != nullptr && namesake != same) add_pair(comparison.changed, paired_with(*namesake));
    }
  };
  sort_in(first, second, comparison.only_first);
  sort_in(second, first, comparison.only_second);
  return comparison;
}

}  // namespace gfxasm
