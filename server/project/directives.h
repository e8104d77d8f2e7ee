#pragma once

#include "base/files.h"
#include "project/settings.h"

namespace gfxasm {

/// The target and wave size that the file's directives declare, or else those of the files that it includes.
///
/// This reads the text and runs nothing, so a directive in a conditional counts only if none stands outside one.
/// If the target cannot be read, that adds to `errors`.
Settings settings_in_directives(const SourcePtr& file, const std::vector<std::string>& include_folders,
                                const Files& files, std::vector<Diagnostic>& errors);

/// Reads the string of `.amdgcn_target`, such as "amdgcn-amd-amdhsa--gfx90a:xnack-".
Result<Done> read_target_id(std::string_view id, SettingsWriter& writer, const FileRange& place);

}  // namespace gfxasm
