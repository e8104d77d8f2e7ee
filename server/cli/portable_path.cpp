#include "cli/portable_path.h"

#include <filesystem>

#include "base/files.h"

namespace gfxasm::cli {

std::string path_from(const std::string& folder, const std::string& path) {
  const auto resolved = [](const std::string& name) { return std::filesystem::path(identity_of(path_in(name, "."))); };
  const std::filesystem::path whole = resolved(folder_of(path)) / std::filesystem::path(path).filename();
  return whole.lexically_normal().lexically_relative(resolved(folder));
}

std::optional<std::string> path_inside(const std::string& folder, const std::string& path) {
  std::string way = path_from(folder, path);
  if (way == ".." || way.starts_with("../")) return std::nullopt;
  return way;
}

}  // namespace gfxasm::cli
