#include "lsp/folders.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "lsp/uri.h"

namespace gfxasm::lsp {
namespace {

void add_folder_in(const Json& holder, const char* key, std::vector<std::string>& paths) {
  if (holder.contains(key) && holder[key].is_string()) paths.push_back(path_of_uri(holder[key].get<std::string>()));
}

std::vector<std::string> folders_listed_in(const Json& holder, const char* key) {
  std::vector<std::string> paths;
  for (const Json& folder : holder.value(key, Json())) add_folder_in(folder, "uri", paths);
  return paths;
}

}  // namespace

void Folders::start_with(const Json& params) {
  all_ = folders_listed_in(params, "workspaceFolders");
  for (const char* const older_key : {"rootUri", "rootPath"}) {
    if (all_.empty()) add_folder_in(params, older_key, all_);
  }
  root_ = all_.empty() ? "" : all_.front();
  enter_root();
}

void Folders::change(const Json& event) {
  for (const std::string& path : folders_listed_in(event, "removed")) std::erase(all_, path);
  for (std::string& path : folders_listed_in(event, "added")) {
    std::erase(all_, path);
    all_.push_back(std::move(path));
  }
}

std::vector<std::string> Folders::around(const std::string& path) const {
  const std::string own = path_in(identity_of(folder_of(path)), "");
  std::vector<std::string> found = all_;
  std::erase_if(found, [&](const std::string& folder) {
    return !path.starts_with('/') || !own.starts_with(path_in(identity_of(folder), ""));
  });
  if (found.empty()) return {folder_of(path)};
  std::ranges::sort(found, {}, [](const std::string& folder) { return identity_of(folder).size(); });
  return found;
}

void Folders::enter_root() const {
  std::error_code ignored;
  if (root_.starts_with('/')) std::filesystem::current_path(root_, ignored);
  if (std::filesystem::current_path(ignored).empty()) std::filesystem::current_path("/", ignored);
}

}  // namespace gfxasm::lsp
