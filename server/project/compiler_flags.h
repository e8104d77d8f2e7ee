#pragma once

#include "project/settings.h"

namespace gfxasm {

/// Takes the target, wave size, features, include folders and symbols from the words of a clang or llvm-mc command.
/// It passes over every other word, and runs nothing.
Result<Done> read_compiler_flags(std::string_view command, SettingsWriter& writer, const FileRange& place);

}  // namespace gfxasm
