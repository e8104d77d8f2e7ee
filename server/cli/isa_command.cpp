#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/one_line.h"
#include "ide/instruction_list.h"

namespace gfxasm::cli {
namespace {

/// A few long mnemonics must not push every summary to the right.
constexpr size_t mnemonic_column = 30;

Json json_of(const ListedInstruction& entry) {
  return {{"mnemonic", entry.instruction->mnemonic},
          {"summary", entry.summary},
          {"example", entry.instruction->forms[0].example},
          {"aliases", entry.instruction->aliases}};
}

Json json_of(const InstructionPair& pair) {
  return Json::array({json_of(pair.first), json_of(pair.second)});
}

template <typename Entry>
Json json_of(const std::vector<Entry>& entries) {
  Json list = Json::array();
  for (const Entry& entry : entries) list.push_back(json_of(entry));
  return list;
}

std::string row(std::string_view mnemonic, std::string text) {
  std::erase(text, '`');
  return formatted("{:<{}}  {}\n", mnemonic, mnemonic_column, text);
}

std::string rows_of(const std::vector<ListedInstruction>& entries) {
  std::string text;
  for (const ListedInstruction& entry : entries) text += row(entry.instruction->mnemonic, entry.summary);
  return text;
}

ExitStatus print_list(const isa::Target& target, const InstructionFilter& filter, Format format) {
  const std::vector<ListedInstruction> entries = list_instructions(target, filter);
  if (format == Format::Json) {
    print_json({{"target", target.id()}, {"wave", target.wave_size}, {"instructions", json_of(entries)}});
  } else if (entries.empty()) {
    print_error(formatted("no instruction of {} matches\n", target.id()));
  } else {
    print(rows_of(entries));
  }
  return ExitStatus::Clean;
}

std::string text_of(const TargetComparison& comparison, const std::string& first, const std::string& second) {
  std::string text;
  const auto add_section = [&](const std::string& title, size_t count, const std::string& rows) {
    if (count > 0) text += formatted("{} ({})\n{}\n", title, count, rows);
  };
  std::string renamed;
  for (const InstructionPair& pair : comparison.renamed)
    renamed += row(pair.first.instruction->mnemonic, std::string(pair.second.instruction->mnemonic));
  std::string changed;
  for (const InstructionPair& pair : comparison.changed) {
    changed += row(pair.first.instruction->mnemonic, formatted("{}: {}", first, pair.first.summary)) +
               row("", formatted("{}: {}", second, pair.second.summary));
  }
  add_section("Only on " + first, comparison.only_first.size(), rows_of(comparison.only_first));
  add_section("Only on " + second, comparison.only_second.size(), rows_of(comparison.only_second));
  add_section(formatted("Renamed from {} to {}", first, second), comparison.renamed.size(), renamed);
  add_section("One name with two meanings", comparison.changed.size(), changed);
  return text + formatted("On both, under the same name: {}\n", counted(comparison.shared.size(), "instruction"));
}

ExitStatus print_comparison(const isa::Target& first, const isa::Target& second, const InstructionFilter& filter,
                            Format format) {
  const TargetComparison comparison = compare_targets(first, second, filter);
  if (format == Format::Json) {
    print_json({{"targets", Json::array({first.id(), second.id()})},
                {"onlyFirst", json_of(comparison.only_first)},
                {"onlySecond", json_of(comparison.only_second)},
                {"renamed", json_of(comparison.renamed)},
                {"changed", json_of(comparison.changed)},
                {"shared", comparison.shared}});
  } else {
    print(text_of(comparison, first.id(), second.id()));
  }
  return ExitStatus::Clean;
}

}  // namespace

ExitStatus run_isa(const Invocation& invocation) {
  const Result<std::vector<isa::Target>> targets = chosen_targets(invocation);
  if (!targets) return fail(targets.error().message);
  if (targets->empty() || targets->size() > 2)
    return fail("name one target to list, as in --target gfx942, or two to compare");
  for (const std::string& name : invocation.wanted_modifiers) {
    if (isa::chips_with_modifier(lower_case(name)).empty())
      return fail(formatted("unknown modifier '{}'{}", name, did_you_mean(nearest_name(name, isa::modifier_names()))));
  }
  const InstructionFilter filter{invocation.arguments, invocation.wanted_phrases, invocation.wanted_modifiers};
  return targets->size() == 1 ? print_list(targets->front(), filter, invocation.format)
                              : print_comparison(targets->front(), targets->back(), filter, invocation.format);
}

}  // namespace gfxasm::cli
