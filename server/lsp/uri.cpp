#include "lsp/uri.h"

#include <filesystem>

#include "base/percent_encoding.h"
#include "base/strings.h"

namespace gfxasm::lsp {

std::string path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (!equal_ignoring_case(uri.substr(0, scheme.size()), scheme)) return std::string(uri);
  uri.remove_prefix(scheme.size());
  if (uri.starts_with("//")) uri.remove_prefix(std::min(uri.find('/', 2), uri.size()));
  std::string path;
  for (size_t at = 0; at < uri.size(); ++at) {
    const auto byte =
        uri[at] == '%' && at + 2 < uri.size() ? parse_integer("0x" + std::string(uri.substr(at + 1, 2))) : std::nullopt;
    path += byte ? static_cast<char>(*byte) : uri[at];
    at += byte ? 2 : 0;
  }
  return path;
}

std::string uri_of_path(const std::string& path) {
  // The working folder may have been deleted.
  std::error_code ignored;
  const std::filesystem::path folder = path.starts_with('/') ? "" : std::filesystem::current_path(ignored);
  return "file://" + percent_encoded(("/" / folder / path).lexically_normal().string());
}

}  // namespace gfxasm::lsp
