#include "project/settings.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/format.h"
#include "base/lexical.h"
#include "base/spelling.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr std::array<std::string_view, 7> keys{"target", "wave", "stepping", "true16", "include", "define", "includer"};

/// The place of `value` among `names`.
Result<int> choice(std::string_view key, std::string_view value, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, lower_case(value));
  if (found == names.end()) return Error{formatted("'{}' is {}, not '{}'", key, listed(names, "or"), value)};
  return static_cast<int>(found - names.begin());
}

/// Later versions of LLVM and ROCm name a stepping of gfx1250 in the target. Returns `name` without it.
std::string take_stepping(SettingsWriter& writer, std::string_view name, const FileRange& place) {
  constexpr std::string_view feature = ":gfx1250-b0-specific";
  constexpr std::string_view strict = "-strict";
  constexpr std::string_view chip = "gfx1250";
  std::string rest = lower_case(trimmed(name));
  if (!rest.starts_with(chip)) return std::string(name);
  std::optional<Stepping> stepping;
  if (rest.compare(chip.size(), strict.size(), strict) == 0) {
    stepping = Stepping::A0;
    rest.erase(chip.size(), strict.size());
  }
  for (const auto& [sign, meaning] : {std::pair{'-', Stepping::A0}, std::pair{'+', Stepping::B0}}) {
    const size_t at = rest.find(std::string(feature) + sign);
    if (at == std::string::npos) continue;
    stepping = meaning;
    rest.erase(at, feature.size() + 1);
  }
  // Of two targets that differ only in this, A0 is the one that takes less.
  auto& chosen = writer.settings.stepping;
  if (stepping && (!chosen || (writer.settings.targets && *stepping == Stepping::A0)))
    chosen = {*stepping, writer.source, place};
  return rest;
}

Result<Done> add_targets(SettingsWriter& writer, std::string_view list, const FileRange& place) {
  std::vector<std::string_view> names = split(list, ",");
  if (names.empty()) return Error{"'target' needs a value, such as gfx942"};
  for (const std::string_view name : names) {
    const Result<isa::Target> target = isa::parse_target(take_stepping(writer, name, place));
    if (!target) return target.error();
    auto& targets = writer.settings.targets;
    if (!targets) targets = {{}, writer.source, place};
    if (std::ranges::count(targets->value, *target) == 0) targets->value.push_back(*target);
  }
  return Done{};
}

Result<Done> add_define(Settings& settings, std::string_view definition, const SettingOrigin& origin) {
  const size_t equals = definition.find('=');
  const std::string_view name = definition.substr(0, equals);
  if (name.empty() || word_from(name, 0).size() != name.size() || is_digit(name[0])) {
    return Error{formatted("cannot define '{}': that is no symbol's name; write NAME=VALUE", name)};
  }
  const std::string_view text = equals == std::string_view::npos ? "1" : definition.substr(equals + 1);
  const std::optional<std::int64_t> value = parse_integer(text);
  if (!value) return Error{formatted("cannot define '{}' as '{}': the value must be an integer", name, text)};
  settings.defines[std::string(name)] = *value;
  settings.define_order.emplace_back(name);
  settings.define_origins[std::string(name)] = origin;
  return Done{};
}

}  // namespace

std::string_view name_of(SettingSource source) {
  static constexpr std::array<std::string_view, 11> names{
      "option",     "comment", "directive", "config", "compile-commands", "metadata",
      "build-line", "name",    "code",      "search", "default"};
  return names.at(static_cast<size_t>(source));
}

void Settings::fill_from(const Settings& weaker) {
  if (!targets) {
    targets = weaker.targets;
    fitting_chips = weaker.fitting_chips;
    xnack_origin = weaker.xnack_origin;
  }
  if (!wave_size) wave_size = weaker.wave_size;
  if (!stepping) stepping = weaker.stepping;
  if (!true16) true16 = weaker.true16;
  if (!triple) triple = weaker.triple;
  if (!cu_mode) cu_mode = weaker.cu_mode;
  if (!code_object_version) code_object_version = weaker.code_object_version;
  if (!includer) includer = weaker.includer;
  include_origins.insert(weaker.include_origins.begin(), weaker.include_origins.end());
  define_origins.insert(weaker.define_origins.begin(), weaker.define_origins.end());
  include_folders.insert(include_folders.end(), weaker.include_folders.begin(), weaker.include_folders.end());
  defines.insert(weaker.defines.begin(), weaker.defines.end());
  define_order.insert(define_order.end(), weaker.define_order.begin(), weaker.define_order.end());
  rules.insert(weaker.rules.begin(), weaker.rules.end());
}

Result<Done> SettingsWriter::set(std::string_view key, std::string_view value, const FileRange& place) {
  const auto choose = [&]<typename T>(std::optional<Chosen<T>>& setting, const std::vector<std::string>& names,
                                      std::initializer_list<T> values) -> Result<Done> {
    const Result<int> index = choice(key, value, names);
    if (!index) return index.error();
    setting = {values.begin()[*index], source, place};
    return Done{};
  };
  if (key == "target") return add_targets(*this, value, place);
  if (key == "wave") return choose(settings.wave_size, {"32", "64"}, {32, 64});
  if (key == "stepping") return choose(settings.stepping, {"a0", "b0"}, {Stepping::A0, Stepping::B0});
  if (key == "true16") {
    return choose(settings.true16, {"any", "required", "forbidden"},
                  {True16::Any, True16::Required, True16::Forbidden});
  }
  if (key == "define") return add_define(settings, value, {source, place});
  const std::string path = (std::filesystem::path(folder) / value).lexically_normal();
  if (key == "includer") {
    settings.includer = {value == "none" ? "" : path, source, place};
    return Done{};
  }
  if (key != "include") return Error{formatted("unknown setting '{}'{}", key, did_you_mean(nearest_name(key, keys)))};
  settings.include_folders.push_back(path);
  settings.include_origins.try_emplace(path, SettingOrigin{source, place});
  return Done{};
}

Result<Done> SettingsWriter::set_rule(std::string_view rule, std::string_view level, const FileRange& place) {
  const Result<int> index = choice(rule, level, {"error", "warning", "info", "hint", "off"});
  if (!index) return index.error();
  settings.rules[std::string(rule)] = {severity_named(lower_case(level)), source, place};
  return Done{};
}

Diagnostic settings_error(FileRange place, std::string message) {
  return {.place = std::move(place),
          .rule = std::string(invalid_settings_rule),
          .message = std::move(message),
          .leaves_code_unchecked = true};
}

}  // namespace gfxasm
