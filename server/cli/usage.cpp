#include "cli/usage.h"

#include <CLI/CLI.hpp>

#include "base/strings.h"
#include "isa/target.h"
#include "lint/registry.h"

namespace gfxasm::cli {
namespace {

/// The choices in CLI11's "TEXT:{a,b}", or in a type name of our own such as "a|b".
std::vector<std::string> choices_in_type(std::string_view type) {
  const size_t brace = type.find('{');
  if (brace == std::string_view::npos && !contains(type, "|")) return {};
  const std::vector<std::string_view> words = split(type.substr(brace == std::string_view::npos ? 0 : brace), "{,}|");
  return {words.begin(), words.end()};
}

/// A value's name says what it is.
void add_offers(UsageItem& item, std::string_view command) {
  const std::string& name = item.value_name;
  if (name == "T") {
    for (const isa::Chip& chip : isa::chips()) item.words.emplace_back(chip.name);
  } else if (name == "RULE" || (command == "explain" && item.flags.empty())) {
    for (const Rule* const rule : all_rules()) item.words.emplace_back(rule->id);
  }
  const bool is_path = name == "FILE" || name == "PATH" || name == "PROGRAM" || name == "OBJECT" ||
                       (name == "NAME" && !item.flags.empty());
  item.offered = !item.words.empty() ? Offered::Words
                 : name == "DIR"     ? Offered::Folders
                 : is_path           ? Offered::Files
                                     : Offered::Nothing;
}

UsageItem usage_item_of(const CLI::Option& option, std::string_view command) {
  UsageItem item{.description = option.get_description(), .is_required = option.get_required()};
  for (const std::string& name : option.get_snames()) item.flags.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) item.flags.push_back("--" + name);
  if (option.get_items_expected_max() == 0) return item;
  const std::string type = option.get_type_name();
  item.words = choices_in_type(type);
  item.value_name = !item.words.empty()  ? joined(item.words, "|")
                    : item.flags.empty() ? option.get_name()
                    : type.empty()       ? "VALUE"
                                         : type.substr(0, type.find(':'));
  add_offers(item, command);
  return item;
}

}  // namespace

Usage usage_of(const CLI::App& app) {
  Usage usage{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* const option : app.get_options()) usage.items.push_back(usage_item_of(*option, usage.name));
  for (const CLI::App* const command : app.get_subcommands({})) {
    usage.commands.push_back(usage_of(*command));
    // Commands inherit it.
    if (usage.commands.back().footer == usage.footer) usage.commands.back().footer.clear();
  }
  return usage;
}

}  // namespace gfxasm::cli
