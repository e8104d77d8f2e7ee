#pragma once

#include "project/settings.h"

namespace gfxasm {

/// One for each `RUN:` line or other comment in the file that holds a command with an AMDGPU target. Commands that are
/// meant to fail count only if there is no other. They are read, and never run.
std::vector<Settings> commands_in_comments(const SourcePtr& file);

}  // namespace gfxasm
