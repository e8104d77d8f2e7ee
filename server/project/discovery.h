#pragma once

#include <string>
#include <vector>

#include "project/config_file.h"

namespace gfxasm {

/// True for a file that is meant to be included, and may lack what its includer defines.
bool is_fragment(const std::string& path);

enum class Fragments : std::uint8_t { LeftOut, Listed };
enum class GitIgnored : std::uint8_t { LeftOut, Listed };

/// The assembly files in `folder` and below, sorted, without hidden folders and what the settings exclude or git
/// ignores. Naming such a folder lifts that. A folder that cannot be read is listed too, so that it is reported
/// and not passed over.
std::vector<std::string> find_assembly_files(const std::string& folder, Configs& configs,
                                             Fragments fragments = Fragments::LeftOut,
                                             GitIgnored git_ignored = GitIgnored::LeftOut);

/// True if the settings exclude, or git ignores, this file or folder or a folder on the way to it.
bool is_excluded(const std::string& path, Configs& configs, GitIgnored git_ignored);

struct FolderListing {
  std::vector<std::string> files;
  std::vector<std::string> folders;
};

/// One level of that search, for a caller that may give up on the way.
FolderListing list_folder(const std::string& folder, Configs& configs, Fragments fragments);

}  // namespace gfxasm
