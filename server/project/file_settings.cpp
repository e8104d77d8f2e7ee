#include "project/file_settings.h"

#include <algorithm>

#include "project/build_commands.h"
#include "project/comments.h"
#include "project/directives.h"
#include "project/listing_header.h"

namespace gfxasm {
namespace {

constexpr size_t most_commanded_targets = 8;

/// LLVM refuses an `.amdgcn_target` whose features it was not given too, so a choice of the same chip inherits them.
isa::Target with_declared_features(isa::Target target, const Settings& directives) {
  if (!directives.targets || directives.targets->value[0].chip != target.chip) return target;
  const isa::Target& declared = directives.targets->value[0];
  if (target.xnack == isa::FeatureSetting::Any) target.xnack = declared.xnack;
  if (target.sramecc == isa::FeatureSetting::Any) target.sramecc = declared.sramecc;
  return target;
}

bool names_chip_of(const Settings& command, const Settings& stronger) {
  return std::ranges::any_of(command.targets->value, [&](const isa::Target& target) {
    return std::ranges::count(stronger.targets->value, target.chip, &isa::Target::chip) > 0;
  });
}

/// The first command, with the targets of those that have the same symbols, each with its own wave size.
Settings united(const std::vector<Settings>& commands) {
  const auto wave_of = [](const Settings& command) { return command.wave_size ? command.wave_size->value : 0; };
  Settings first = commands[0];
  if (!first.targets) return first;
  std::vector<isa::Target> targets;
  for (const Settings& other : commands) {
    if (!other.targets) continue;
    if (other.defines != first.defines || other.triple != first.triple) {
      first.targets->reason = "the first command that builds the file names it; those with other symbols are left out";
      continue;
    }
    if (wave_of(other) != wave_of(first)) first.wave_size.reset();
    for (const isa::Target& named : other.targets->value) {
      const Result<isa::Target> sized = isa::with_wave_size(named, wave_of(other));
      const isa::Target target = sized ? *sized : named;
      if (targets.size() < most_commanded_targets && std::ranges::count(targets, target) == 0)
        targets.push_back(target);
    }
  }
  first.targets->value = std::move(targets);
  return first;
}

/// What the commands add to `stronger`. One for another chip than `stronger` names gives only its symbols and folders.
Settings from_commands(const std::vector<Settings>& commands, const Settings& stronger) {
  if (commands.empty()) return {};
  if (!stronger.targets) return united(commands);
  const auto fitting = std::ranges::find_if(
      commands, [&](const Settings& command) { return !command.targets || names_chip_of(command, stronger); });
  Settings settings = fitting == commands.end() ? commands[0] : *fitting;
  settings.triple.reset();
  if (fitting == commands.end()) settings.wave_size.reset();
  return settings;
}

bool leaves_wave_open(const Settings& settings) {
  const auto has_choice = [](const isa::Target& target) { return target.chip->wave_sizes().size() > 1; };
  return !settings.wave_size && std::ranges::any_of(settings.targets->value, has_choice);
}

void add_metadata(Settings& settings, const IncludeTree& tree) {
  if (settings.targets && !leaves_wave_open(settings)) return;
  Settings metadata = settings_in_metadata(tree);
  if (settings.targets) metadata.triple.reset();
  settings.fill_from(metadata);
}

void add_target(FileSettings& result, const isa::Target& target, const SourcePtr& file) {
  const std::optional<Chosen<int>>& wave = result.settings.wave_size;
  const Result<isa::Target> sized = wave ? isa::with_wave_size(target, wave->value) : target;
  if (sized) return result.targets.push_back(*sized);
  if (wave->source > SettingSource::Config) return result.targets.push_back(target);
  if (wave->source != SettingSource::Directive) {
    return result.diagnostics.push_back(
        settings_error(wave->place.file ? wave->place : FileRange{file, {}}, sized.error().message));
  }
  result.targets.push_back(target);
  // Before gfx10, LLVM refuses the directive itself.
  if (target.generation() < isa::Generation::Gfx10) return;
  result.diagnostics.push_back({.place = wave->place,
                                .severity = Severity::Warning,
                                .rule = "unsupported-wave-size",
                                .message = sized.error().message});
}

}  // namespace

FileSettings settings_for(const SourcePtr& file, const Settings& options, Configs& configs, const Files& files) {
  FileSettings result{.settings = options};
  const std::shared_ptr<const Config> config = configs.config_for(file->path());
  if (config) result.diagnostics = config->errors;
  const Settings configured = config ? config->settings_for(file->path()) : Settings{};
  result.settings.fill_from(settings_in_comments(file, result.diagnostics));
  if (!result.diagnostics.empty()) return result;

  // Every source may name include folders, and the directives may be in the files there.
  const std::vector<Settings> database = commands_in_database(file->path(), files);
  const std::vector<Settings> build_lines = commands_in_comments(file);
  Settings searched = result.settings;
  searched.fill_from(configured);
  searched.fill_from(from_commands(database, searched));
  searched.fill_from(from_commands(build_lines, searched));
  result.tree = read_include_tree(file, searched, files);

  std::vector<Diagnostic> directive_errors;
  const Settings directives = settings_in_directives(result.tree, directive_errors);
  if (!result.settings.targets && !directive_errors.empty()) return {.diagnostics = directive_errors};
  Settings& settings = result.settings;
  settings.fill_from(directives);
  settings.fill_from(configured);
  settings.fill_from(from_commands(database, settings));
  settings.fill_from(settings_in_listing_header(file));
  add_metadata(settings, result.tree);
  settings.fill_from(from_commands(build_lines, settings));
  settings.include_folders = std::move(searched.include_folders);
  settings.include_origins = std::move(searched.include_origins);

  if (!settings.targets) return result;
  for (const isa::Target& target : settings.targets->value)
    add_target(result, with_declared_features(target, directives), file);
  return result;
}

}  // namespace gfxasm
