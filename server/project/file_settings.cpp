#include "project/file_settings.h"

#include "project/comments.h"
#include "project/directives.h"
#include "project/listing_header.h"

namespace gfxasm {
namespace {

/// LLVM refuses an `.amdgcn_target` whose features it was not given too, so a choice of the same chip inherits them.
isa::Target with_declared_features(isa::Target target, const Settings& directives) {
  if (!directives.targets || directives.targets->value[0].chip != target.chip) return target;
  const isa::Target& declared = directives.targets->value[0];
  if (target.xnack == isa::FeatureSetting::Any) target.xnack = declared.xnack;
  if (target.sramecc == isa::FeatureSetting::Any) target.sramecc = declared.sramecc;
  return target;
}

void add_target(FileSettings& result, const isa::Target& target, const SourcePtr& file) {
  const std::optional<Chosen<int>>& wave = result.settings.wave_size;
  const Result<isa::Target> sized = wave ? isa::with_wave_size(target, wave->value) : target;
  if (sized) return result.targets.push_back(*sized);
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

  Settings without_directives = result.settings;
  without_directives.fill_from(configured);
  std::vector<Diagnostic> directive_errors;
  const Settings directives = settings_in_directives(file, without_directives.include_folders, files, directive_errors);
  if (!result.settings.targets && !directive_errors.empty()) return {.diagnostics = directive_errors};
  result.settings.fill_from(directives);
  result.settings.fill_from(configured);
  result.settings.fill_from(settings_in_listing_header(file));

  if (!result.settings.targets) {
    result.diagnostics.push_back(unchecked_file(
        file, Severity::Info, "unknown-target",
        "no target is known, so this file was not checked; name one with --target, with a comment such as "
        "'// gfxasm: target=gfx942', with '.amdgcn_target', or in gfxasm.toml"));
    return result;
  }
  for (const isa::Target& target : result.settings.targets->value)
    add_target(result, with_declared_features(target, directives), file);
  return result;
}

}  // namespace gfxasm
