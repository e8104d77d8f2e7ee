#pragma once

#include <string>
#include <string_view>

namespace gfxasm {

/// A path as a URI holds it: every byte but `/` and RFC 3986's unreserved characters is written as `%XX`.
std::string percent_encoded(std::string_view path);

}  // namespace gfxasm
