#include "lsp/protocol.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/utf8.h"
#include "lsp/uri.h"
#include "lsp/workspace.h"

namespace gfxasm::lsp {
namespace {

Json at_pointer(const Json* root, const std::string& pointer) {
  const Json::json_pointer path(pointer);
  return root != nullptr && root->contains(path) ? root->at(path) : Json();
}

}  // namespace

void Protocol::read_capabilities(const Json& capabilities) {
  capabilities_ = std::make_shared<const Json>(capabilities);
  const Json offered = at_pointer(capabilities_.get(), "/general/positionEncodings");
  for (const Json& encoding : offered.is_array() ? offered : Json::array()) {
    if (encoding != "utf-8" && encoding != "utf-16") continue;
    column_unit_ = encoding == "utf-8" ? ColumnUnit::Byte : ColumnUnit::Utf16;
    break;
  }
}

bool Protocol::client_has(const std::string& capability) const {
  const Json value = at_pointer(capabilities_.get(), capability);
  return value == true || value.is_structured();
}

bool Protocol::client_lists(const std::string& capability, const std::string& value) const {
  const Json list = at_pointer(capabilities_.get(), capability);
  return list.is_array() && std::find(list.begin(), list.end(), value) != list.end();
}

std::uint32_t Protocol::columns_in(std::string_view text) const {
  if (column_unit_ == ColumnUnit::Byte) return text.size();
  std::uint32_t count = 0;
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    count += character.code_point > 0xFFFF ? 2 : 1;
    at += character.size_bytes;
  }
  return count;
}

Position Protocol::position_in(const Json& position) {
  const auto number = [&](const char* key) {
    return static_cast<std::uint32_t>(std::clamp<double>(position.at(key).get<double>(), 0, UINT32_MAX));
  };
  return {number("line"), number("character")};
}

Offset Protocol::offset_of(const SourceFile& file, const Json& position) const {
  return file.offset_of(position_in(position), column_unit_);
}

TextRange Protocol::range_of(const SourceFile& file, const Json& range) const {
  const Offset start = offset_of(file, range.at("start"));
  const Offset end = offset_of(file, range.at("end"));
  return {std::min(start, end), std::max(start, end)};
}

Json Protocol::position(const SourceFile& file, Offset offset) const {
  const Position position = file.position_of(offset, column_unit_);
  return {{"line", position.line}, {"character", position.column}};
}

Json Protocol::range(const SourceFile& file, TextRange range) const {
  return {{"start", position(file, range.begin)}, {"end", position(file, range.end)}};
}

Json Protocol::location(const FileRange& place) const {
  return {{"uri", uri(*place.file)}, {"range", range(*place.file, place.range)}};
}

std::string Protocol::uri(const SourceFile& file) const {
  const Document* const open = workspace_.find_by_file(file);
  return open != nullptr ? open->uri : uri_of_path(file.path());
}

Json Protocol::markup(const Page& page, const std::string& formats) const {
  const Json listed = at_pointer(capabilities_.get(), formats);
  const bool prefers_markdown = listed.is_array() && !listed.empty() && listed[0] == "markdown";
  return {{"kind", prefers_markdown ? "markdown" : "plaintext"},
          {"value", prefers_markdown ? to_markdown(page) : to_plain_text(page)}};
}

}  // namespace gfxasm::lsp
