// Checks the descriptions against the database that was generated from LLVM.
#include "isa/descriptions.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "isa/directives.h"
#include "isa/instructions.h"
#include "isa/metadata_keys.h"
#include "isa/pattern_book.h"
#include "isa/register_names.h"
#include "isa/symbolic_operands.h"
#include "isa/target_set.h"

namespace gfxasm::isa::oracle_descriptions {
namespace {

using Name = std::pair<Topic, std::string>;

/// Nothing for the values of modifiers, which are described with their modifiers.
std::optional<Topic> topic_of(SymbolSet set) {
  using enum SymbolSet;
  if (set == WaitCounter || set == DependencyCounter || set == DelayField) return Topic::Function;
  for (const SymbolSet values :
       {DataFormat, NumberFormat, UnifiedFormat, Dimension, LoadHint, StoreHint, AtomicHint, Scope}) {
    if (set == values) return std::nullopt;
  }
  return Topic::Symbol;
}

void add_metadata(std::vector<Name>& names) {
  for (const MetadataLevel level : {MetadataLevel::Root, MetadataLevel::Kernel, MetadataLevel::Argument}) {
    for (const MetadataKey& key : metadata_keys(level)) {
      names.emplace_back(Topic::MetadataKey, key.name);
      if (key.name == ".language" || key.name == ".kind") continue;
      for (const std::string_view value : key.values) names.emplace_back(Topic::Symbol, value);
    }
  }
}

std::vector<Name> names_on(const Target& target) {
  std::vector<Name> names;
  for (const std::string_view name : mnemonics(target)) names.emplace_back(Topic::Instruction, name);
  for (const std::string_view name : mnemonic_aliases(target)) names.emplace_back(Topic::Instruction, name);
  for (const SpecialRegister& special : special_registers(target)) names.emplace_back(Topic::Register, special.name);
  for (const DescriptorField& field : descriptor_fields(target)) names.emplace_back(Topic::Directive, field.name);
  for (const Directive& directive : directives()) names.emplace_back(Topic::Directive, directive.name);
  for (const SymbolSet set : symbol_sets()) {
    if (!topic_of(set)) continue;
    for (const SymbolicName& symbol : symbolic_names(target, set)) names.emplace_back(*topic_of(set), symbol.name);
  }
  add_metadata(names);
  return names;
}

bool is_well_formed(const Description& description) {
  const std::string prose = description.summary + " " + description.details;
  return description.summary.ends_with('.') && !contains(description.summary, ". ") &&
         (description.details.empty() || description.details.ends_with('.')) && !contains(description.formula, "`") &&
         std::ranges::count(prose, '`') % 2 == 0 && !contains(prose, "}") && !contains(prose, ",,");
}

TEST_CASE("every name of every chip has a well-formed description and no two instructions share one") {
  for (const Target& target : all_targets()) {
    std::vector<std::string> faults;
    for (const auto& [topic, name] : names_on(target)) {
      const std::optional<Description> description = describe(topic, name, target);
      if (!description || !is_well_formed(*description)) faults.push_back(name);
    }
    std::map<std::string, std::string_view> owners;
    for (const std::string_view mnemonic : mnemonics(target)) {
      const auto [entry, is_new] =
          owners.emplace(describe_instruction(mnemonic, target).value_or(Description()).summary, mnemonic);
      if (!is_new) faults.push_back(formatted("{} = {}", entry->second, mnemonic));
    }
    REQUIRE_MESSAGE(faults.empty(), target.id(), ": ", joined(faults, ", "));
  }
}

TEST_CASE("every pattern for an instruction describes one") {
  std::set<const PatternBook::Pattern*> used;
  for (const std::string_view mnemonic : all_mnemonics()) {
    std::string_view last_architecture;
    for (const Chip* chip : chips_with_mnemonic(mnemonic)) {
      if (std::exchange(last_architecture, chip->architecture) == chip->architecture) continue;
      const std::vector<PatternBook::Match> matches = description_book().matches("instruction", mnemonic, *chip);
      if (!matches.empty()) used.insert(matches.front().pattern);
    }
  }
  for (const PatternBook::Pattern& pattern : description_book().patterns().at("instruction")) {
    CHECK_MESSAGE(used.contains(&pattern), "unused: ", pattern.source);
  }
}

/// Every name that `pieces` can spell, with 1 for any number.
std::vector<std::string> spellings_of(const std::vector<PatternBook::Piece>& pieces) {
  std::vector<std::string> names{""};
  for (const PatternBook::Piece& piece : pieces) {
    std::vector<std::string_view> keys = piece.allowed_keys;
    if (keys.empty() && piece.table != nullptr) {
      for (const PatternBook::Row& row : piece.table->rows) keys.insert(keys.end(), row.keys.begin(), row.keys.end());
    }
    if (keys.empty()) keys.emplace_back(piece.variable.empty() ? "" : "1");
    for (const std::string& start : std::exchange(names, {})) {
      for (const std::string_view key : keys) names.push_back(formatted("{}{}{}", start, piece.literal, key));
    }
  }
  return names;
}

// The database lists no functions, register files or fields of the older kernel header, so this covers their rules.
TEST_CASE("no other pattern is hidden by an earlier one or gives a broken text") {
  for (const Topic topic : {Topic::Register, Topic::Directive, Topic::MetadataKey, Topic::Function, Topic::Symbol}) {
    for (const PatternBook::Pattern& pattern : description_book().patterns().at(name_of(topic))) {
      bool is_reached = false;
      for (const std::string& name : spellings_of(pattern.pieces)) {
        for (const Chip* chip : {&chips().front(), &chips().back()}) {
          CHECK_MESSAGE(is_well_formed(describe(topic, name, default_target(*chip)).value()), name);
          is_reached |= description_book().matches(name_of(topic), name, *chip).front().pattern == &pattern;
        }
      }
      CHECK_MESSAGE(is_reached, "hidden: ", pattern.source);
    }
  }
}

std::string register_counts_of(const Form& form, std::string_view mnemonic) {
  const auto count = [&](std::string_view name) { return form.find_operand(name)->register_count(); };
  const std::string sources = formatted("Registers: A {}, B {}, ", count("src0"), count("src1"));
  if (contains(mnemonic, "mac_")) return formatted("{}D {}.", sources, count("vdst"));
  if (count("src2") != count("vdst")) return formatted("{}C {}, D {}.", sources, count("src2"), count("vdst"));
  return formatted("{}C and D {}.", sources, count("vdst"));
}

TEST_CASE("the register counts of a matrix instruction are the widths of its operands") {
  int checked = 0;
  for (const Target& target : all_targets()) {
    for (const std::string_view mnemonic : mnemonics(target)) {
      const bool is_matrix = contains(mnemonic, "mfma") || contains(mnemonic, "wmma");
      if (!is_matrix || contains(mnemonic, "_ld_")) continue;
      const std::string expected = register_counts_of(find_instruction(target, mnemonic)->forms.front(), mnemonic);
      const std::string details = describe_instruction(mnemonic, target).value().details;
      CHECK_MESSAGE(details.starts_with(expected), mnemonic, " on ", target.id(), "/", target.wave_size, ": ",
                    expected);
      ++checked;
    }
  }
  CHECK(checked > 400);
}

}  // namespace
}  // namespace gfxasm::isa::oracle_descriptions
