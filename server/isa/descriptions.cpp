#include "isa/descriptions.h"

#include <array>

#include "base/strings.h"
#include "isa/pattern_book.h"

namespace gfxasm::isa {
namespace {

std::vector<DataFile> description_files() {
  std::vector<DataFile> files = data_files("data/descriptions/");
  // Modifiers have a format and a reader of their own.
  std::erase_if(files, [](const DataFile& file) { return file.name.starts_with("data/descriptions/modifier"); });
  return files;
}

/// A sentence may start with a table's cell, which is in lower case so that it fits anywhere.
std::string capitalised(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') text.front() -= 'a' - 'A';
  return text;
}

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

std::string plain_mnemonic(std::string_view mnemonic) {
  std::string name = lower_case(mnemonic);
  for (const std::string_view suffix : {"_e64_dpp", "_e32", "_e64", "_dpp", "_sdwa"}) {
    if (name.ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
  }
  return name;
}

std::optional<Description> describe(Topic topic, std::string_view name, const Target& target) {
  std::string key(name);
  if (topic == Topic::Instruction) key = plain_mnemonic(name);
  if (topic == Topic::Directive) key = lower_case(name);
  const PatternBook& book = description_book();
  const std::vector<PatternBook::Match> matches = book.matches(name_of(topic), key, *target.chip);
  if (matches.empty()) return std::nullopt;
  return composed(book.fields(matches.front(), target));
}

}  // namespace gfxasm::isa
