#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace gfxasm::lsp {

constexpr size_t message_size_limit_bytes = size_t{256} << 20;

/// Cuts a stream of bytes into the bodies of messages. After a bad header it goes on at the next good one. So it
/// does after a length past the limit, which may be a lie.
class Framer {
 public:
  void feed(std::string_view bytes);

  /// The next body, or what was wrong with the next message. Nothing if more bytes are needed.
  std::optional<Result<std::string>> next();

 private:
  std::optional<Error> read_header();

  std::string buffer_;
  size_t consumed_ = 0;
  std::optional<size_t> body_size_;
};

std::string framed(std::string_view body);

}  // namespace gfxasm::lsp
