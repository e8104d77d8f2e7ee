#include "project/discovery.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

#include "base/strings.h"
#include "project/gitignore.h"

namespace gfxasm {
namespace {

namespace fs = std::filesystem;

bool has_assembly_name(const std::string& name) {
  static constexpr std::array<std::string_view, 7> endings{".s",    ".asm", ".amdgcn", ".amdgpu",
                                                           ".rdna", ".isa", ".s.txt"};
  const std::string lower = lower_case(name);
  return std::ranges::any_of(endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

enum class Exclusions : std::uint8_t { Apply, Ignore };

FolderListing list(const fs::path& folder, Configs& configs, Exclusions exclusions, Fragments fragments,
                   GitIgnored git_ignored) {
  // The settings beside a folder decide on it, even if it holds settings of its own.
  const auto config = exclusions == Exclusions::Apply ? configs.config_for(folder / "") : nullptr;
  const auto git = git_ignored == GitIgnored::LeftOut ? std::optional(GitIgnore(folder)) : std::nullopt;
  FolderListing listing;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::directory_iterator();
       entry.increment(failure)) {
    const fs::path path = entry->path().lexically_normal();
    const std::string name = path.filename();
    std::error_code ignored;
    const bool is_folder = entry->is_directory(ignored);
    const bool is_wanted = has_assembly_name(name) || (fragments == Fragments::Listed && is_fragment(name));
    if (name.starts_with('.') || (is_folder ? entry->is_symlink(ignored) : !is_wanted)) continue;
    if (config && config->excludes(is_folder ? path / "" : path)) continue;
    if (git && git->ignores(is_folder ? name + "/" : name)) continue;
    (is_folder ? listing.folders : listing.files).push_back(path);
  }
  if (failure) listing.files.push_back(folder);
  return listing;
}

}  // namespace

bool is_fragment(const std::string& path) {
  return lower_case(path).ends_with(".inc");
}

std::vector<std::string> find_assembly_files(const std::string& folder, Configs& configs, Fragments fragments,
                                             GitIgnored git_ignored) {
  std::vector<std::string> found;
  const fs::path inside = fs::path(folder) / "";
  const auto config = configs.config_for(inside);
  const Exclusions exclusions = config && config->excludes(inside) ? Exclusions::Ignore : Exclusions::Apply;
  for (std::vector<std::string> folders{folder}; !folders.empty();) {
    FolderListing listing = list(folders.back(), configs, exclusions, fragments, git_ignored);
    folders.pop_back();
    std::ranges::move(listing.files, std::back_inserter(found));
    std::ranges::move(listing.folders, std::back_inserter(folders));
  }
  std::ranges::sort(found);
  return found;
}

bool is_excluded(const std::string& path, Configs& configs, GitIgnored git_ignored) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const fs::path whole = is_folder ? fs::path(identity_of(path)) : fs::absolute(path, ignored).lexically_normal();
  if (git_ignored == GitIgnored::LeftOut) {
    const GitIgnore git(is_folder ? whole : whole.parent_path());
    if (git.is_in_ignored_folder() || (!is_folder && git.ignores(whole.filename()))) return true;
  }
  const std::string working_folder = path_in(identity_of("."), "");
  for (fs::path entry = whole; entry.has_relative_path(); entry = entry.parent_path()) {
    const std::string as_folder = entry / "";
    if (working_folder.starts_with(as_folder)) break;
    const auto config = configs.config_for(entry);
    if (config && config->excludes(entry == whole && !is_folder ? entry.string() : as_folder)) return true;
  }
  return false;
}

FolderListing list_folder(const std::string& folder, Configs& configs, Fragments fragments) {
  FolderListing listing = list(folder, configs, Exclusions::Apply, fragments, GitIgnored::LeftOut);
  std::ranges::sort(listing.files);
  std::ranges::sort(listing.folders);
  return listing;
}

}  // namespace gfxasm
