#include "project/config_file.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <utility>

#include "base/format.h"
#include "project/paths.h"

namespace gfxasm {
namespace {

namespace fs = std::filesystem;

/// To `fnmatch`, `*` already crosses folders, but `**/` cannot be no folder at all. Its extended patterns could say so,
/// but take exponential time. So each stretch before a `**/` is matched by itself, to as few folders as will do.
bool matches_glob(std::string_view pattern, std::string_view path) {
  bool may_skip_folders = false;
  const auto fits = [&](std::string_view stretch, std::string_view part, int flags) {
    const std::string plain(stretch);
    const std::string text(part);
    return fnmatch(plain.c_str(), text.c_str(), flags) == 0 ||
           (may_skip_folders && fnmatch(("*/" + plain).c_str(), text.c_str(), flags) == 0);
  };
  constexpr std::string_view any_folders = "**/";
  for (size_t at = pattern.find(any_folders); at != std::string_view::npos; at = pattern.find(any_folders, at)) {
    if (at > 0 && pattern[at - 1] != '/') {
      ++at;
      continue;
    }
    size_t size = 0;
    while (!fits(pattern.substr(0, at), path.substr(0, size), 0)) {
      size = path.find('/', size) + 1;
      if (size == 0) return false;
    }
    path.remove_prefix(size);
    pattern.remove_prefix(std::exchange(at, 0) + any_folders.size());
    may_skip_folders = true;
  }
  return fits(pattern, path, FNM_LEADING_DIR);
}

bool matches_any(const std::vector<std::string>& patterns, const std::string& path, const std::string& folder) {
  if (patterns.empty()) return false;
  const std::string relative = fs::path(location_of(path)).lexically_relative(folder);
  return relative != "." && std::ranges::any_of(patterns, [&](std::string pattern) {
           pattern = fs::path(pattern).lexically_normal().relative_path();
           if (pattern.ends_with('/')) pattern.pop_back();
           return matches_glob(pattern, relative);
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
  for (fs::path folder = folder_of(location_of(path));; folder = folder.parent_path()) {
    if (auto config = load(path_to_show(folder / config_file_name, path))) return config;
    if (!folder.has_relative_path()) return nullptr;
  }
}

}  // namespace gfxasm
