#include "project/config_file.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "base/format.h"

namespace gfxasm {
namespace {

namespace fs = std::filesystem;

/// With its folders resolved but not its own name, so that a link to a kernel belongs where the link is.
fs::path location_of(const std::string& path) {
  const std::string folder = folder_of(path);
  return (fs::path(identity_of(folder.empty() ? "." : folder)) / fs::path(path).filename()).lexically_normal();
}

bool matches_any(const std::vector<std::string>& patterns, const std::string& path, const std::string& folder) {
  if (patterns.empty()) return false;
  const std::string relative = location_of(path).lexically_relative(folder);
  return relative != "." && std::ranges::any_of(patterns, [&](std::string pattern) {
           pattern = fs::path(pattern).lexically_normal().relative_path();
           if (pattern.ends_with('/')) pattern.pop_back();
           // To `fnmatch`, `*` already crosses folders. It needs telling that `**/` may also be no folder at all.
           for (size_t at = pattern.find("**/"); at != std::string::npos; at = pattern.find("**/", at))
             pattern.replace(at, 3, "?(*/)");
           return fnmatch(pattern.c_str(), relative.c_str(), FNM_EXTMATCH | FNM_LEADING_DIR) == 0;
         });
}

/// Relative if the file that needs it was named so, since users see this path in messages.
std::string path_to_show(const fs::path& config, const std::string& file) {
  return fs::path(file).is_absolute() ? config : config.lexically_relative(identity_of("."));
}

}  // namespace

Settings Config::settings_for(const std::string& path) const {
  Settings merged;
  for (const Override& candidate : std::views::reverse(overrides)) {
    if (matches_any(candidate.files, path, folder)) merged.fill_from(candidate.settings);
  }
  merged.fill_from(settings);
  return merged;
}

bool Config::excludes(const std::string& path) const {
  return matches_any(exclude, path, folder);
}

std::shared_ptr<const Config> Configs::load(const std::string& path) {
  const auto [entry, is_new] = by_path_.try_emplace(path);
  if (!is_new) return entry->second;
  const auto file = files_.read(path);
  if (file) {
    entry->second = std::make_shared<Config>(parse_config(*file));
  } else if (!file.error().is_missing || !chosen_path_.empty()) {
    const Diagnostic error =
        settings_error({make_source(path, ""), {}}, "cannot read the settings: " + file.error().reason);
    entry->second = std::make_shared<Config>(Config{.errors = {error}});
  }
  return entry->second;
}

std::shared_ptr<const Config> Configs::config_for(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (!chosen_path_.empty()) return load(chosen_path_);
  for (fs::path folder = location_of(path).parent_path();; folder = folder.parent_path()) {
    if (auto config = load(path_to_show(folder / config_file_name, path))) return config;
    if (!folder.has_relative_path()) return nullptr;
  }
}

}  // namespace gfxasm
