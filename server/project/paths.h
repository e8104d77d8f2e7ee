// Where files lie in relation to one another, however their paths are spelt.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gfxasm {

/// Absolute, with its folders resolved but not its own name, so that a link to a kernel belongs where the link is.
std::string location_of(const std::string& path);

/// The way from `folder` to the location of `path`.
std::string path_from(const std::string& folder, const std::string& path);

/// The same, if `path` lies in `folder` or below, or is `folder`.
std::optional<std::string> path_inside(const std::string& folder, const std::string& path);

/// The folders above `folder`, the nearest first, up to the top of a repository. They are relative if it is.
std::vector<std::string> folders_above(const std::string& folder, size_t most);

}  // namespace gfxasm
