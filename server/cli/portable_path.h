// Paths for reports that are read on another machine.
#pragma once

#include <optional>
#include <string>

namespace gfxasm::cli {

/// The way from `folder` to `path`, however either is spelt. A link to a file keeps its own name.
std::string path_from(const std::string& folder, const std::string& path);

/// The same, if `path` lies in `folder` or below, or is `folder`.
std::optional<std::string> path_inside(const std::string& folder, const std::string& path);

}  // namespace gfxasm::cli
