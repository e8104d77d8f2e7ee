#include "cli/file_selection.h"

#include <filesystem>
#include <set>

#include "project/discovery.h"
#include "project/file_kind.h"

namespace gfxasm::cli {

FileSelection select_files(const Invocation& invocation, Configs& configs) {
  const GitIgnored git_ignored = invocation.disregards_gitignore ? GitIgnored::Listed : GitIgnored::LeftOut;
  FileSelection selection;
  std::set<std::string> seen;
  std::error_code ignored;
  const auto take = [&](const std::string& path) {
    if (seen.insert(std::filesystem::absolute(path, ignored).lexically_normal()).second)
      selection.paths.push_back(path);
  };
  for (const std::string& path : invocation.arguments) {
    if (path != "-" && invocation.forces_exclusion &&
        (is_excluded(path, configs, git_ignored) || is_foreign_file(path))) {
      selection.has_dropped_names = true;
    } else if (path != "-" && std::filesystem::is_directory(path, ignored)) {
      for (const std::string& found : find_assembly_files(path, configs, Fragments::LeftOut, git_ignored)) {
        if (!is_foreign_file(found)) take(found);
      }
    } else {
      take(path);
    }
  }
  return selection;
}

}  // namespace gfxasm::cli
