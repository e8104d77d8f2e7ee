#pragma once

#include "project/config_file.h"
#include "project/include_tree.h"

namespace gfxasm {

/// One way in which a command builds a file.
struct Build {
  Settings settings;
  isa::Target target;
};

/// How one file is to be checked.
struct FileSettings {
  /// Every source's, merged.
  Settings settings;
  /// With their features and wave sizes. None if nothing names one, or if `diagnostics` says that a setting is wrong.
  std::vector<isa::Target> targets;
  std::vector<Diagnostic> diagnostics;
  IncludeTree tree;
  /// Those of commands that define other symbols than `settings` does.
  std::vector<Build> other_builds;
};

/// `options` come from the command line or the editor. They win over the file's comments, those over its directives,
/// those over gfxasm.toml, and that over the other sources in their order. It makes no guess at the target.
FileSettings settings_for(const SourcePtr& file, const Settings& options, Configs& configs, const Files& files);

/// The symbols that come from a build command.
std::map<std::string, std::int64_t> commanded_symbols(const Settings& settings);

}  // namespace gfxasm
