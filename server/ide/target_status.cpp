#include "ide/target_status.h"

#include <algorithm>

#include "base/format.h"
#include "project/wave_size.h"

namespace gfxasm {
namespace {

Text status_line_of(const Choice& choice) {
  Text text;
  text.plain(choice.setting + " ").strong(choice.value).plain((choice.is_guess ? ", a guess: " : ": ") + choice.reason);
  if (const SourcePtr& file = choice.place.file) {
    const std::string name = file->path().substr(file->path().rfind('/') + 1);
    text.plain(", at ").code(formatted("{}:{}", name, file->line_of(choice.place.range.begin) + 1));
  }
  return text;
}

TargetStatus status_without_target(const Analysis& analysis) {
  const auto cause = std::ranges::find_if(analysis.diagnostics, &Diagnostic::leaves_code_unchecked);
  return {.text = "no target",
          .page = {{Text(cause == analysis.diagnostics.end() ? "no target is known" : cause->message)}}};
}

bool is_chosen_in(const Settings& chosen, std::string_view setting) {
  return setting == "target" ? chosen.targets.has_value()
         : setting == "wave" ? chosen.wave_size.has_value()
                             : chosen.stepping.has_value();
}

/// Where a weaker source asks for a wave size that the new chip lacks, the file would go unchecked.
void fit_to_chosen_chip(Settings& chosen, const Analysis& present) {
  const isa::Target& target = chosen.targets.value().value.at(0);
  if (!has_steppings(*target.chip)) chosen.stepping.reset();
  const std::optional<Chosen<int>>& wave = present.settings.wave_size;
  if (!wave || with_wave_size_of(target, present.settings)) return;
  chosen.wave_size.reset();
  if (wave->place.file && wave->source != SettingSource::Directive)
    chosen.wave_size = {target.wave_size, SettingSource::Option};
}

}  // namespace

TargetStatus target_status(const Analysis& analysis, size_t target_count, const Settings& chosen) {
  if (!analysis.target) return status_without_target(analysis);
  TargetStatus status{.reasons = choices_of(analysis)};
  std::erase_if(status.reasons, [](const Choice& choice) {
    return choice.setting != "target" && choice.setting != "wave" && choice.setting != "stepping";
  });
  status.is_guess = status.reasons.at(0).is_guess;
  status.text = formatted("{}{}{} wave{}", analysis.target->id(), status.is_guess ? "?" : "",
                          target_count > 1 ? formatted("+{}", target_count - 1) : "", analysis.target->wave_size);
  BulletList list;
  for (Choice& choice : status.reasons) {
    if (is_chosen_in(chosen, choice.setting)) choice.reason = "it was chosen for this file in the editor";
    if (choice.setting == "stepping") status.text += " " + choice.value;
    list.items.push_back(status_line_of(choice));
  }
  status.page.add(std::move(list));
  return status;
}

Result<Settings> choose_target(Settings chosen, const std::map<std::string, std::string>& changes,
                               const Analysis& present) {
  SettingsWriter writer{chosen, SettingSource::Option};
  for (const std::string key : {"target", "wave", "stepping"}) {
    const auto change = changes.find(key);
    if (change == changes.end()) continue;
    if (key == "target") chosen.targets.reset();
    if (key == "wave") chosen.wave_size.reset();
    if (key == "stepping") chosen.stepping.reset();
    if (change->second == "auto") continue;
    if (const Result<Done> outcome = writer.set(key, change->second); !outcome) return outcome.error();
    if (key == "target") fit_to_chosen_chip(chosen, present);
  }
  const bool keeps_target = !changes.contains("target");
  const std::optional<isa::Target> target = chosen.targets ? chosen.targets->value[0]
                                            : keeps_target ? present.target
                                                           : std::nullopt;
  if (!target && !changes.contains("wave")) chosen.wave_size.reset();
  if (!target || !chosen.wave_size) return chosen;
  if (const Result<isa::Target> sized = isa::with_wave_size(*target, chosen.wave_size->value); !sized)
    return sized.error();
  return chosen;
}

}  // namespace gfxasm
