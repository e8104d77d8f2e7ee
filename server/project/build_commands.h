// Settings from the commands that build a file. They are read, and never run.
#pragma once

#include "base/files.h"
#include "project/settings.h"

namespace gfxasm {

/// One for each `RUN:` line or other comment in the file that holds a command with an AMDGPU target. Commands that are
/// meant to fail count only if there is no other.
std::vector<Settings> commands_in_comments(const SourcePtr& file);

/// One for each entry for the file in the nearest compile_commands.json that has any. It looks in the file's folder and
/// above, and in `build` in each of those.
std::vector<Settings> commands_in_database(const std::string& path, const Files& files);

}  // namespace gfxasm
