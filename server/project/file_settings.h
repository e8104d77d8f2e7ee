#pragma once

#include "project/config_file.h"
#include "project/include_tree.h"

namespace gfxasm {

/// How one file is to be checked.
struct FileSettings {
  /// Every source's, merged.
  Settings settings;
  /// With their features and wave sizes. None if nothing names one, or if `diagnostics` says that a setting is wrong.
  std::vector<isa::Target> targets;
  std::vector<Diagnostic> diagnostics;
  IncludeTree tree;
};

/// `options` come from the command line or the editor. They win over the file's comments, those over its directives,
/// those over gfxasm.toml, and that over the other sources in their order. It makes no guess at the target.
FileSettings settings_for(const SourcePtr& file, const Settings& options, Configs& configs, const Files& files);

}  // namespace gfxasm
