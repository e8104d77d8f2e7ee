#pragma once

#include <string>
#include <vector>

#include "project/config_file.h"

namespace gfxasm {

/// True for a file that is meant to be included, and may lack what its includer defines.
bool is_fragment(const std::string& path);

/// The assembly files in `folder` and below, sorted, without fragments, hidden folders and what the settings exclude.
/// Naming an excluded folder lifts the exclusion. A folder that cannot be read is listed too, so that it is reported
/// and not passed over.
std::vector<std::string> find_assembly_files(const std::string& folder, Configs& configs);

}  // namespace gfxasm
