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

/// The settings beside a folder decide on it, even if it holds settings of its own.
bool is_excluded(const fs::path& path, const fs::path& as_matched, Configs& configs) {
  const auto config = configs.config_for(path);
  return config && config->excludes(as_matched);
}

void collect(const fs::path& folder, Configs& configs, Exclusions exclusions, std::vector<std::string>& found) {
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::directory_iterator();
       entry.increment(failure)) {
    const fs::path path = entry->path().lexically_normal();
    const std::string name = path.filename();
    std::error_code ignored;
    const bool is_folder = entry->is_directory(ignored);
    if (name.starts_with('.') || (is_folder ? entry->is_symlink(ignored) : !has_assembly_name(name))) continue;
    if (exclusions == Exclusions::Apply && is_excluded(path, is_folder ? path / "" : path, configs)) continue;
    if (is_folder) {
      collect(path, configs, exclusions, found);
    } else {
      found.push_back(path);
    }
  }
  if (failure) found.push_back(folder);
}

}  // namespace

bool is_fragment(const std::string& path) {
  return lower_case(path).ends_with(".inc");
}

std::vector<std::string> find_assembly_files(const std::string& folder, Configs& configs) {
  std::vector<std::string> found;
  const fs::path inside = fs::path(folder) / "";
  collect(folder, configs, is_excluded(inside, inside, configs) ? Exclusions::Ignore : Exclusions::Apply, found);
  std::ranges::sort(found);
  return found;
}

}  // namespace gfxasm
