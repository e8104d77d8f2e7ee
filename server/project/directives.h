#pragma once

#include "project/include_tree.h"

namespace gfxasm {

/// The target and wave size that the main file's directives declare, or else those of the files that it includes.
///
/// This reads the text and runs nothing, so a directive in a conditional counts only if none stands outside one.
/// If the target cannot be read, that adds to `errors`.
Settings settings_in_directives(const IncludeTree& tree, std::vector<Diagnostic>& errors);

/// The target and wave size in the kernels' metadata, if all that give one agree.
Settings settings_in_metadata(const IncludeTree& tree);

/// Reads the string of `.amdgcn_target`, such as "amdgcn-amd-amdhsa--gfx90a:xnack-".
Result<Done> read_target_id(std::string_view id, SettingsWriter& writer, const FileRange& place);

}  // namespace gfxasm
