#include "isa/descriptions.h"

#include <array>

#include "base/strings.h"
#include "base/text_forms.h"
#include "isa/instructions.h"
#include "isa/pattern_book.h"

namespace gfxasm::isa {
namespace {

std::vector<DataFile> description_files() {
  std::vector<DataFile> files = data_files("data/descriptions/");
  for (const DataFile& file : data_files("data/renames")) files.push_back(file);
  return files;
}

/// A sentence may start with a table's cell, which is in lower case so that it fits anywhere.
Description composed(std::vector<PatternBook::Field> fields) {
  Description description;
  for (auto& [name, text] : fields) {
    if (name == "is" && description.summary.empty())
      description.summary = capitalised(std::move(text));
    else if (name == "does" && description.formula.empty())
      description.formula = std::move(text);
    else if (name == "note" && !text.empty()) {
      description.details += (description.details.empty() ? "" : " ") + capitalised(std::move(text));
    }
  }
  return description;
}

std::optional<Description> from_book(Topic topic, std::string_view name, const Target& target) {
  const PatternBook& book = description_book();
  const std::vector<PatternBook::Match> matches = book.matches(name_of(topic), name, *target.chip);
  if (matches.empty()) return std::nullopt;
  return composed(book.fields(matches.front(), target));
}

}  // namespace

const PatternBook& description_book() {
  static const PatternBook book(description_files());
  return book;
}

std::string_view name_of(Topic topic) {
  static constexpr std::array<std::string_view, 6> names{"instruction", "register", "directive",
                                                         "metadata",    "function", "symbol"};
  return names.at(static_cast<size_t>(topic));
}

std::optional<Description> describe(Topic topic, std::string_view name, const Target& target) {
  if (topic == Topic::Directive) return from_book(topic, lower_case(name), target);
  if (topic != Topic::Instruction) return from_book(topic, name, target);
  const std::string mnemonic = split_mnemonic(name).name;
  if (std::optional<Description> description = from_book(topic, mnemonic, target)) return description;
  // Aliases that no chip prints, such as `v_accvgpr_read`, have no rules of their own.
  const Instruction* instruction = find_instruction(target, mnemonic);
  return instruction == nullptr ? std::nullopt : from_book(topic, instruction->mnemonic, target);
}

}  // namespace gfxasm::isa
