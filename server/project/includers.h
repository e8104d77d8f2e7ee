#pragma once

#include <stop_token>
#include <string>
#include <vector>

namespace gfxasm {

/// At most `most` files that include `path`, by themselves or through fragments, the nearest and most alike in name
/// first. It reads the text of the files on disk in the same folder, below it and a little above, up to a limit, and
/// assembles nothing.
std::vector<std::string> find_includers(const std::string& path, size_t most, const std::stop_token& stop);

}  // namespace gfxasm
