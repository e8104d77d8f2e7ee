#pragma once

#include "base/files.h"
#include "project/settings.h"

namespace gfxasm {

constexpr std::string_view unusable_database_rule = "unusable-compile-commands";

struct DatabaseCommands {
  /// One for each entry. They are read, and never run.
  std::vector<Settings> commands;
  /// Why some of what the build says was left out, if it was.
  std::string complaint;
};

/// The file's entries in the nearest compile_commands.json that has any. It looks in the file's folder and above, and
/// in `build` in each of those.
DatabaseCommands commands_in_database(const std::string& path, const Files& files);

}  // namespace gfxasm
