#include <algorithm>
#include <filesystem>

#include "base/lexical.h"
#include "base/strings.h"
#include "fuzz/properties.h"
#include "fuzz/targets.h"
#include "lsp/framing.h"
#include "lsp/uri.h"

namespace gfxasm::fuzz {
namespace {

std::vector<std::string> messages_in(const std::vector<std::string_view>& chunks) {
  lsp::Framer framer;
  std::vector<std::string> messages;
  for (const std::string_view chunk : chunks) {
    framer.feed(chunk);
    while (const auto message = framer.next())
      messages.push_back(*message ? "body " + **message : "error " + message->error().message);
  }
  return messages;
}

void check_uris(std::string_view input) {
  const std::string path = std::filesystem::path("/" + std::string(input)).lexically_normal();
  const std::string uri = lsp::uri_of_path(path);
  require(lsp::path_of_uri(uri) == path, "a path comes back from its URI");
  require(std::ranges::all_of(uri, [](char byte) { return is_word_character(byte) || contains(":/%-~", {&byte, 1}); }),
          "a URI holds no reserved character");
  require(lsp::path_of_uri(input).size() <= input.size(), "a path is no longer than its URI");
}

}  // namespace

void fuzz_framing(std::string_view input) {
  const std::string bytes = padded(input);
  require(messages_in({bytes}) == messages_in(chunks_of(bytes)), "messages do not depend on how the bytes arrive");
  const std::string twice = lsp::framed(bytes) + lsp::framed(bytes);
  require(messages_in(chunks_of(twice)) == std::vector(2, "body " + bytes), "a body comes back from its frame");
  check_uris(input.substr(0, 200));
}

}  // namespace gfxasm::fuzz
