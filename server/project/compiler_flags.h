#pragma once

#include "project/settings.h"

namespace gfxasm {

/// Splits at blanks, and honours quotes and backslashes as a shell does. It expands nothing.
std::vector<std::string> shell_words(std::string_view command);

/// Takes the target, wave size, features, code object version, include folders and symbols from the words of a clang
/// or llvm-mc command. It passes over every other word, and runs nothing. After a value that is wrong it reads on, and
/// then fails with the first such.
Result<Done> read_compiler_words(const std::vector<std::string>& words, SettingsWriter& writer, const FileRange& place);

Result<Done> read_compiler_flags(std::string_view command, SettingsWriter& writer, const FileRange& place);

}  // namespace gfxasm
