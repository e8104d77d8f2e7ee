#include "lint/choices.h"

#include <array>

#include "base/format.h"
#include "project/config_edit.h"

namespace gfxasm {
namespace {

std::string_view words_for(SettingSource source) {
  static constexpr std::array<std::string_view, 11> words{"an option or the editor's settings give it",
                                                          "a comment gives it",
                                                          "a directive gives it",
                                                          "the settings file gives it",
                                                          "compile_commands.json gives it",
                                                          "the metadata gives it",
                                                          "a command in a comment gives it",
                                                          "the path suggests it",
                                                          "the code assembles with it",
                                                          "it was found nearby",
                                                          "it is the default"};
  return words.at(static_cast<size_t>(source));
}

/// `origin` is a `Chosen` or a `SettingOrigin`.
template <typename Origin>
Choice choice_from(const std::string& setting, const std::string& value, const Origin& origin) {
  return {.setting = setting,
          .value = value,
          .source = origin.source,
          .place = origin.place,
          .is_guess = origin.source >= SettingSource::Name && origin.source != SettingSource::Default,
          .reason = origin.reason.empty() ? std::string(words_for(origin.source)) : origin.reason};
}

void add_target_choices(const isa::Target& target, const Settings& settings, std::vector<Choice>& choices) {
  const Chosen<std::vector<isa::Target>> named = settings.targets.value_or(Chosen<std::vector<isa::Target>>{});
  choices.push_back(choice_from("target", target.id(), named));
  const bool is_wave_set = settings.wave_size && settings.wave_size->value == target.wave_size;
  choices.push_back(choice_from("wave", std::to_string(target.wave_size),
                                is_wave_set
                                    ? *settings.wave_size
                                    : Chosen<int>{.reason = formatted("it is the default on {}", target.chip->name)}));
  for (const auto& [name, setting] : {std::pair{"xnack", target.xnack}, std::pair{"sramecc", target.sramecc}}) {
    if (setting == isa::FeatureSetting::Any) continue;
    const char* const value = setting == isa::FeatureSetting::On ? "on" : "off";
    choices.push_back(settings.xnack_origin && name == std::string_view("xnack")
                          ? choice_from(name, value, *settings.xnack_origin)
                          : choice_from(name, value, named));
  }
  if (has_steppings(*target.chip)) {
    const Chosen<Stepping> stepping = settings.stepping.value_or(Chosen<Stepping>{Stepping::B0});
    choices.push_back(choice_from("stepping", std::string(name_of(stepping.value)), stepping));
  }
}

SettingOrigin origin_among(const std::map<std::string, SettingOrigin>& origins, const std::string& key) {
  const auto found = origins.find(key);
  return found == origins.end() ? SettingOrigin{} : found->second;
}

}  // namespace

std::vector<Choice> choices_of(const Analysis& analysis) {
  const Settings& settings = analysis.settings;
  std::vector<Choice> choices;
  if (analysis.target) add_target_choices(*analysis.target, settings, choices);
  if (const auto& true16 = settings.true16) {
    static constexpr std::array names{"any", "required", "forbidden"};
    choices.push_back(choice_from("true16", names.at(static_cast<size_t>(true16->value)), *true16));
  }
  if (const auto& mode = settings.cu_mode) choices.push_back(choice_from("cumode", mode->value ? "on" : "off", *mode));
  if (const auto& version = settings.code_object_version)
    choices.push_back(choice_from("code-object-version", std::to_string(version->value), *version));
  for (const auto& [name, value] : settings.defines)
    choices.push_back(
        choice_from("define", formatted("{}={}", name, value), origin_among(settings.define_origins, name)));
  for (const std::string& folder : settings.include_folders)
    choices.push_back(choice_from("include", folder, origin_among(settings.include_origins, folder)));
  if (const auto& includer = settings.includer; includer && analysis.fragment)
    choices.push_back(choice_from("includer", includer->value, *includer));
  return choices;
}

}  // namespace gfxasm
