#include "ide/target_saving.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "lint/choices.h"

namespace gfxasm {
namespace {

Result<SourcePtr> settings_file_for(const SaveRequest& request, const Files& files) {
  const std::string name(config_file_name);
  for (std::string folder = identity_of(folder_of(request.file->path()));; folder = folder_of(folder)) {
    const auto found = files.read(path_in(folder, name));
    if (found) return *found;
    if (!found.error().is_missing)
      return Error{formatted("cannot read {}: {}", path_in(folder, name), found.error().reason)};
    if (folder == folder_of(folder)) return make_source(path_in(request.folder, name), "");
  }
}

/// Names the stronger source that gives `analysis` something other than `wanted`.
Error what_outranks(const Analysis& analysis, const TargetChoice& wanted) {
  const std::map<std::string, std::string> values{{"target", id_as_asked(wanted.targets[0])},
                                                  {"wave", std::to_string(wanted.targets[0].wave_size)},
                                                  {"stepping", std::string(name_of(wanted.stepping))}};
  for (Choice& choice : choices_of(analysis)) {
    if (choice.setting == "target" && analysis.target) choice.value = id_as_asked(*analysis.target);
    const auto value = values.find(choice.setting);
    if (value == values.end() || value->second == choice.value) continue;
    const SourcePtr& file = choice.place.file;
    return {formatted(
        "nothing was saved, since the {} would still be {}: {}{}; change it there", choice.setting, choice.value,
        choice.reason,
        file ? formatted(", on line {} of {}", file->line_of(choice.place.range.begin) + 1, file->path()) : "")};
  }
  const auto cause = std::ranges::find_if(analysis.diagnostics, &Diagnostic::leaves_code_unchecked);
  return {"nothing was saved, since " + (cause != analysis.diagnostics.end()
                                             ? cause->message
                                             : "a comment or the editor's settings name other targets")};
}

}  // namespace

std::optional<TargetChoice> choice_in(const std::vector<Analysis>& analyses) {
  TargetChoice choice;
  for (const Analysis& analysis : analyses) {
    if (!analysis.target) return std::nullopt;
    if (std::ranges::count(choice.targets, *analysis.target) == 0) choice.targets.push_back(*analysis.target);
    if (const auto& stepping = analysis.settings.stepping; stepping && has_steppings(*analysis.target->chip))
      choice.stepping = stepping->value;
  }
  return choice;
}

std::string text_of(const TargetChoice& choice) {
  std::vector<std::string> names(choice.targets.size());
  std::ranges::transform(choice.targets, names.begin(), [&](const isa::Target& target) {
    return formatted("{} wave{}{}", id_as_asked(target), target.wave_size,
                     has_steppings(*target.chip) ? formatted(" {}", name_of(choice.stepping)) : "");
  });
  return listed(names, "and");
}

Result<Rewrite> settings_with_choice(const SaveRequest& request, const CheckContext& context) {
  const Result<SourcePtr> before = settings_file_for(request, context.files);
  if (!before) return before.error();
  const Result<SourcePtr> after = with_choice_saved(*before, request.file->path(), request.choice, request.scope);
  if (!after) return after.error();
  Files files = context.files;
  files.set_unsaved(*after);
  Configs configs(files, "");
  const std::vector<Analysis> analyses =
      check_file(request.file, {context.options, configs, files, context.assembler, Purpose::Lint, context.stop});
  if (choice_in(analyses) != request.choice) return what_outranks(analyses.front(), request.choice);
  return Rewrite{*before, *after};
}

}  // namespace gfxasm
