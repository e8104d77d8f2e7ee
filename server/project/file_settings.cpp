#include "project/file_settings.h"

#include <algorithm>
#include <set>
#include <span>

#include "base/notice.h"
#include "project/build_lines.h"
#include "project/comments.h"
#include "project/compile_database.h"
#include "project/directives.h"
#include "project/listing_header.h"
#include "project/wave_size.h"

namespace gfxasm {
namespace {

constexpr size_t most_commanded_targets = 8;
constexpr size_t most_commands_compared = 32;

using Commands = std::span<const Settings>;

/// LLVM refuses an `.amdgcn_target` whose features it was not given too, so a choice of the same chip inherits them.
isa::Target with_declared_features(isa::Target target, const Settings& directives) {
  if (!directives.targets || directives.targets->value[0].chip != target.chip) return target;
  const isa::Target& declared = directives.targets->value[0];
  if (target.xnack == isa::FeatureSetting::Any) target.xnack = declared.xnack;
  if (target.sramecc == isa::FeatureSetting::Any) target.sramecc = declared.sramecc;
  return target;
}

bool builds_alike(const Settings& left, const Settings& right) {
  return left.defines == right.defines && left.include_folders == right.include_folders && left.triple == right.triple;
}

bool names_chip(const Settings& settings, const isa::Chip* chip) {
  return std::ranges::count(settings.targets->value, chip, &isa::Target::chip) > 0;
}

bool names_chip_of(const Settings& command, const Settings& stronger) {
  return std::ranges::any_of(command.targets->value,
                             [&](const isa::Target& target) { return names_chip(stronger, target.chip); });
}

/// The first command, with the targets of those that have the same symbols and folders, each with its own wave size.
Settings united(Commands commands) {
  const auto wave_of = [](const Settings& command) {
    return command.wave_size ? command.wave_size->value : own_wave_size;
  };
  Settings first = commands[0];
  if (!first.targets) return first;
  std::vector<isa::Target> targets;
  for (const Settings& other : commands) {
    if (!other.targets || !builds_alike(other, first)) continue;
    if (wave_of(other) != wave_of(first)) first.wave_size.reset();
    for (const isa::Target& named : other.targets->value) {
      const Result<isa::Target> sized = with_wave_size_of(named, other);
      const isa::Target target = sized ? *sized : named;
      if (targets.size() < most_commanded_targets && std::ranges::count(targets, target) == 0)
        targets.push_back(target);
    }
  }
  first.targets->value = std::move(targets);
  return first;
}

/// What the commands add to `stronger`. One for another chip than `stronger` names gives only its symbols and folders.
Settings from_commands(Commands commands, const Settings& stronger) {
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
  const Result<isa::Target> sized = with_wave_size_of(target, result.settings);
  if (sized) return result.targets.push_back(*sized);
  if (!wave || wave->source > SettingSource::Config) return result.targets.push_back(target);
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

/// The sources of one file's settings, but for its build commands.
struct FileSources {
  const SourcePtr& file;
  const Files& files;
  /// The options and the file's comments.
  const Settings& explicit_settings;
  const Settings& configured;
};

FileSettings merge_sources(const FileSources& sources, Commands database, Commands build_lines) {
  const auto& [file, files, explicit_settings, configured] = sources;
  FileSettings result{.settings = explicit_settings};
  // Every source may name include folders, and the directives may be in the files there.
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

  if (!settings.targets) {
    // That no chip is asked for wave64 rules none out.
    if (settings.wave_size && settings.wave_size->value == own_wave_size) settings.wave_size.reset();
    return result;
  }
  for (const isa::Target& target : settings.targets->value)
    add_target(result, with_declared_features(target, directives), file);
  return result;
}

bool is_built_already(const FileSettings& result, const Settings& settings, const isa::Target& target) {
  return (builds_alike(settings, result.settings) && std::ranges::count(result.targets, target) > 0) ||
         std::ranges::any_of(result.other_builds, [&](const Build& build) {
           return build.target == target && builds_alike(build.settings, settings);
         });
}

/// Merges the sources again with each command alone. A chip that has commands gets their symbols and no others.
void add_other_builds(FileSettings& result, const FileSources& sources, Commands database, Commands build_lines) {
  const Commands commands = database.empty() ? build_lines : database;
  if (result.targets.empty() ||
      std::ranges::all_of(commands, [&](const Settings& each) { return builds_alike(each, commands[0]); }))
    return;
  std::set<const isa::Chip*> built_like_first;
  for (const Settings& command : commands.first(std::min(commands.size(), most_commands_compared))) {
    const Commands alone(&command, 1);
    const FileSettings own =
        database.empty() ? merge_sources(sources, {}, alone) : merge_sources(sources, alone, build_lines);
    for (const isa::Target& target : own.targets) {
      if (command.targets && !names_chip(command, target.chip)) continue;
      if (builds_alike(own.settings, result.settings)) built_like_first.insert(target.chip);
      if (result.other_builds.size() < most_commanded_targets && !is_built_already(result, own.settings, target))
        result.other_builds.push_back({own.settings, target});
    }
  }
  std::erase_if(result.targets, [&](const isa::Target& target) {
    return !built_like_first.contains(target.chip) && std::ranges::any_of(result.other_builds, [&](const Build& build) {
      return build.target.chip == target.chip;
    });
  });
}

}  // namespace

FileSettings settings_for(const SourcePtr& file, const Settings& options, Configs& configs, const Files& files) {
  FileSettings written{.settings = options};
  const std::shared_ptr<const Config> config = configs.config_for(file->path());
  if (config) written.diagnostics = config->errors;
  written.settings.fill_from(settings_in_comments(file, written.diagnostics));
  if (!written.diagnostics.empty()) return written;

  const Settings configured = config ? config->settings_for(file->path()) : Settings{};
  const FileSources sources{file, files, written.settings, configured};
  const DatabaseCommands database = commands_in_database(file->path(), files);
  const std::vector<Settings> build_lines = commands_in_comments(file);
  FileSettings result = merge_sources(sources, database.commands, build_lines);
  add_other_builds(result, sources, database.commands, build_lines);
  if (!database.complaint.empty())
    result.diagnostics.push_back(file_notice(file, std::string(unusable_database_rule), database.complaint));
  return result;
}

std::map<std::string, std::int64_t> commanded_symbols(const Settings& settings) {
  std::map<std::string, std::int64_t> symbols;
  for (const auto& [name, origin] : settings.define_origins) {
    if (origin.source == SettingSource::CompileCommands || origin.source == SettingSource::BuildLine)
      symbols[name] = settings.defines.at(name);
  }
  return symbols;
}

}  // namespace gfxasm
