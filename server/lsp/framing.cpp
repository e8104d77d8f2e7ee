#include "lsp/framing.h"

#include <charconv>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::lsp {
namespace {

constexpr size_t longest_header_bytes = 8192;

/// What follows `name` on its line. It is the last one, since what is left of a broken message may come before it.
std::string_view header_value(std::string_view header, std::string_view name) {
  const size_t found = header.rfind(name);
  if (found == std::string::npos) return {};
  header.remove_prefix(found + name.size());
  return trimmed(header.substr(0, header.find('\r')));
}

bool is_in_utf8(std::string_view header) {
  const std::string_view charset = header_value(header_value(header, "\ncontent-type:"), "charset=");
  return charset.empty() || contains(charset, "utf-8") || contains(charset, "utf8");
}

std::optional<size_t> content_length(std::string_view header) {
  const std::string_view value = header_value(header, "content-length:");
  size_t length = 0;
  const auto [end, failure] = std::from_chars(value.data(), value.data() + value.size(), length);
  return failure == std::errc() && end == value.data() + value.size() ? std::optional(length) : std::nullopt;
}

}  // namespace

void Framer::feed(std::string_view bytes) {
  buffer_.erase(0, std::exchange(consumed_, 0));
  buffer_ += bytes;
  // One large message should not cost its memory for good.
  if (buffer_.capacity() > 4 * buffer_.size() + (size_t{1} << 20)) buffer_.shrink_to_fit();
}

std::optional<Error> Framer::read_header() {
  constexpr std::string_view header_end = "\r\n\r\n";
  const std::string_view rest = std::string_view(buffer_).substr(consumed_);
  const size_t size = rest.find(header_end);
  if (size == std::string_view::npos) {
    const size_t kept = longest_header_bytes + header_end.size();
    if (rest.size() > kept) consumed_ += rest.size() - kept;
    return std::nullopt;
  }
  consumed_ += size + header_end.size();
  const size_t header_size = std::min(size, longest_header_bytes);
  const std::string header = "\n" + lower_case(rest.substr(size - header_size, header_size));
  const std::optional<size_t> length = content_length(header);
  if (!length) return Error{"a message has no valid Content-Length"};
  if (*length > message_size_limit_bytes)
    return Error{formatted("a message is larger than the limit of {} MiB", message_size_limit_bytes >> 20)};
  if (!is_in_utf8(header)) return Error{"a message is not in UTF-8"};
  body_size_ = length;
  return std::nullopt;
}

std::optional<Result<std::string>> Framer::next() {
  if (!body_size_) {
    if (std::optional<Error> error = read_header()) return std::move(*error);
  }
  if (!body_size_ || buffer_.size() - consumed_ < *body_size_) return std::nullopt;
  std::string body = buffer_.substr(consumed_, *body_size_);
  consumed_ += *std::exchange(body_size_, std::nullopt);
  return body;
}

std::string framed(std::string_view body) {
  return formatted("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

}  // namespace gfxasm::lsp
