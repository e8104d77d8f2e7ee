#include "base/include_paths.h"

#include <algorithm>

#include "base/files.h"

namespace gfxasm {

std::vector<std::string> include_paths(const std::string& name, const std::vector<std::string>& folders,
                                       const std::string& including_path, const std::string& main_path) {
  std::vector<std::string> paths{name};
  const auto add = [&](const std::string& folder) {
    std::string path = path_in(folder, name);
    if (std::ranges::count(paths, path) == 0) paths.push_back(std::move(path));
  };
  std::ranges::for_each(folders, add);
  add(folder_of(including_path));
  add(folder_of(main_path));
  return paths;
}

}  // namespace gfxasm
