#include "project/discovery.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/strings.h"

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

FolderListing list(const fs::path& folder, Configs& configs, Exclusions exclusions, Fragments fragments) {
  // The settings beside a folder decide on it, even if it holds settings of its own.
  const auto config = exclusions == Exclusions::Apply ? configs.config_for(folder / "") : nullptr;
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
    (is_folder ? listing.folders : listing.files).push_back(path);
  }
  if (failure) listing.files.push_back(folder);
  return listing;
}

}  // namespace

bool is_fragment(const std::string& path) {
  return lower_case(path).ends_with(".inc");
}

std::vector<std::string> find_assembly_files(const std::string& folder, Configs& configs, Fragments fragments) {
  std::vector<std::string> found;
  const fs::path inside = fs::path(folder) / "";
  const auto config = configs.config_for(inside);
  const Exclusions exclusions = config && config->excludes(inside) ? Exclusions::Ignore : Exclusions::Apply;
  for (std::vector<std::string> folders{folder}; !folders.empty();) {
    FolderListing listing = list(folders.back(), configs, exclusions, fragments);
    folders.pop_back();
    std::ranges::move(listing.files, std::back_inserter(found));
    std::ranges::move(listing.folders, std::back_inserter(folders));
  }
  std::ranges::sort(found);
  return found;
}

FolderListing list_folder(const std::string& folder, Configs& configs, Fragments fragments) {
  FolderListing listing = list(folder, configs, Exclusions::Apply, fragments);
  std::ranges::sort(listing.files);
  std::ranges::sort(listing.folders);
  return listing;
}

}  // namespace gfxasm
