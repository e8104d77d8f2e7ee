#pragma once

#include "project/config_file.h"

namespace gfxasm {

/// How one file is to be checked.
struct FileSettings {
  /// Every source's, merged.
  Settings settings;
  /// With their features and wave sizes. None if the file cannot be checked, and then `diagnostics` says why.
  std::vector<isa::Target> targets;
  std::vector<Diagnostic> diagnostics;
};

/// `options` come from the command line or the editor. They win over the file's comments, those over its directives,
/// and those over gfxasm.toml.
FileSettings settings_for(const SourcePtr& file, const Settings& options, Configs& configs, const Files& files);

}  // namespace gfxasm
