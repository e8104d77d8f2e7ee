#pragma once

#include <string>
#include <vector>

namespace gfxasm {

/// Where to look for `.include "name"`, in order. llvm-mc's places come first, so that whatever it accepts means the
/// same here: the working folder, then `folders`. Then come the including file's folder and the main file's.
std::vector<std::string> include_paths(const std::string& name, const std::vector<std::string>& folders,
                                       const std::string& including_path, const std::string& main_path);

}  // namespace gfxasm
