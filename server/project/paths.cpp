#include "project/paths.h"

#include <filesystem>

#include "base/files.h"

namespace gfxasm {

std::string location_of(const std::string& path) {
  const std::filesystem::path folder = identity_of(path_in(folder_of(path), "."));
  return (folder / std::filesystem::path(path).filename()).lexically_normal();
}

std::string path_from(const std::string& folder, const std::string& path) {
  return std::filesystem::path(location_of(path)).lexically_relative(identity_of(path_in(folder, ".")));
}

std::optional<std::string> path_inside(const std::string& folder, const std::string& path) {
  std::string way = path_from(folder, path);
  if (way == ".." || way.starts_with("../")) return std::nullopt;
  return way;
}

std::vector<std::string> folders_above(const std::string& folder, size_t most) {
  namespace fs = std::filesystem;
  std::vector<std::string> folders;
  std::error_code ignored;
  fs::path shown = folder.empty() ? "." : folder;
  // The root holds no project, and neither does a folder that every user may write to, such as /tmp.
  const fs::path real = identity_of(shown);
  for (auto depth = std::distance(real.begin(), real.end()); depth > 2 && folders.size() < most; --depth) {
    if (fs::exists(shown / ".git", ignored)) break;
    shown = (shown / "..").lexically_normal();
    if (!shown.has_filename()) shown = shown.parent_path();
    if ((fs::status(shown, ignored).permissions() & fs::perms::sticky_bit) != fs::perms::none) break;
    folders.push_back(shown);
  }
  return folders;
}

}  // namespace gfxasm
