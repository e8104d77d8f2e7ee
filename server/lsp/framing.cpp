#include "lsp/framing.h"

#include <charconv>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::lsp {
namespace {

constexpr size_t longest_header_bytes = 8192;

std::optional<size_t> content_length(std::string_view header) {
  constexpr std::string_view name = "content-length:";
  // The last one, since what is left of a broken message may come before it.
  const size_t found = lower_case(header).rfind(name);
  if (found == std::string::npos) return std::nullopt;
  std::string_view value = header.substr(found + name.size());
  value = trimmed(value.substr(0, value.find('\r')));
  size_t length = 0;
  const auto [end, failure] = std::from_chars(value.data(), value.data() + value.size(), length);
  return failure == std::errc() && end == value.data() + value.size() ? std::optional(length) : std::nullopt;
}

}  // namespace

void Framer::feed(std::string_view bytes) {
  buffer_.erase(0, std::exchange(consumed_, 0));
  buffer_ += bytes;
}

std::optional<Error> Framer::read_header() {
  constexpr std::string_view header_end = "\r\n\r\n";
  const std::string_view rest = std::string_view(buffer_).substr(consumed_);
  const size_t size = rest.find(header_end);
  if (size == std::string_view::npos) {
    if (rest.size() > longest_header_bytes) consumed_ += rest.size() - longest_header_bytes;
    return std::nullopt;
  }
  consumed_ += size + header_end.size();
  const std::optional<size_t> length = content_length(rest.substr(0, size));
  if (!length) return Error{"a message has no valid Content-Length"};
  if (*length > message_size_limit_bytes) {
    bytes_to_drop_ = *length;
    return Error{formatted("a message is larger than the limit of {} MiB", message_size_limit_bytes >> 20)};
  }
  body_size_ = length;
  return std::nullopt;
}

std::optional<Result<std::string>> Framer::next() {
  const size_t dropped = std::min(bytes_to_drop_, buffer_.size() - consumed_);
  consumed_ += dropped;
  bytes_to_drop_ -= dropped;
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
