#include "lsp/json_text.h"

#include <nlohmann/json.hpp>

#include "base/utf8.h"

namespace gfxasm::lsp {
namespace {

/// Copying and printing JSON recurse, so deeper messages could overflow the stack.
constexpr size_t deepest_message = 64;
/// A value takes up to fifty times as much memory as its text.
constexpr size_t most_message_values = 4'000'000;

/// An editor may hold half of a UTF-16 pair, which JSON can spell and the parser refuses. It becomes U+FFFD, which is
/// as long in UTF-16, so that the edit is not lost.
std::string without_lone_surrogates(std::string body) {
  const auto is_half = [&](size_t at, std::string_view second_digits) {
    return at + 5 < body.size() && body.compare(at, 2, "\\u") == 0 && (body[at + 2] | 0x20) == 'd' &&
           second_digits.find(static_cast<char>(body[at + 3] | 0x20)) != std::string_view::npos;
  };
  for (size_t at = body.find('\\'); at != std::string::npos; at = body.find('\\', at + 2)) {
    if (is_half(at, "89ab") && is_half(at + 6, "cdef")) {
      at += 6;
    } else if (is_half(at, "89abcdef")) {
      body.replace(at + 2, 4, "fffd");
    }
  }
  return body;
}

/// Neovim passes on the bytes of a Latin-1 comment as they are. Each becomes `?`, which is as long in every encoding.
std::string without_stray_bytes(std::string body) {
  for (size_t at = 0; at < body.size(); ++at) {
    if (static_cast<unsigned char>(body[at]) < 0x80) continue;
    const auto [code_point, size] = character_at(body, at);
    const bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    if (size == 1 || is_surrogate) body.replace(at, size, size, '?');
    at += size - 1;
  }
  return body;
}

/// Overwrites what is nested too deep with a 0, and returns about how many values are left. The parser's own filter
/// takes time in step with the square of a list's length.
size_t prune_deep_values(std::string& body) {
  size_t depth = 0;
  size_t values = 0;
  size_t too_deep_from = 0;
  for (size_t at = 0; at < body.size(); ++at) {
    const char sign = body[at];
    if (sign == '"') {
      for (++at; at < body.size() && body[at] != '"';) at += body[at] == '\\' ? 2 : 1;
    } else if (sign == '[' || sign == '{') {
      if (depth++ == deepest_message) too_deep_from = at;
    } else if ((sign == ']' || sign == '}') && depth > 0) {
      --depth;
      if (depth == deepest_message) {
        body.replace(too_deep_from, at - too_deep_from, at - too_deep_from, ' ');
        body[at] = '0';
      }
    }
    if (depth <= deepest_message && (sign == ',' || sign == '[' || sign == '{')) ++values;
  }
  if (depth > 0) body.clear();
  return values;
}

}  // namespace

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Result<Json> parse_message(std::string body) {
  if (prune_deep_values(body) > most_message_values)
    return Error{"a message has more than the limit of 4,000,000 values"};
  Json message =
      Json::parse(without_lone_surrogates(without_stray_bytes(std::move(body))), nullptr, /*allow_exceptions=*/false);
  if (message.is_discarded()) return Error{"a message is not valid JSON"};
  return message;
}

}  // namespace gfxasm::lsp
