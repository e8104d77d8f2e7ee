#pragma once

#include <string>
#include <string_view>

namespace gfxasm::lsp {

/// The path of a `file:` URI. Any other, such as an unsaved buffer's `untitled:`, serves as its own name.
std::string path_of_uri(std::string_view uri);

std::string uri_of_path(const std::string& path);

}  // namespace gfxasm::lsp
