#include <algorithm>

#include "base/lexical.h"
#include "fuzz/properties.h"
#include "fuzz/targets.h"
#include "program/listing.h"
#include "program/masks.h"
#include "program/preprocessor.h"
#include "project/listing_header.h"

namespace gfxasm::fuzz {
namespace {

void require_same_places(std::string_view text, std::string_view masked) {
  const auto is_alike = [](char left, char right) {
    return left == right || (!is_line_end(left) && !is_line_end(right));
  };
  require(std::ranges::equal(text, masked, is_alike), "a mask keeps every offset and every line");
}

void check_preprocessing(std::string_view text) {
  const std::optional<Preprocessing> found = read_preprocessing(text);
  if (!found) return;
  require_same_places(text, found->masked);
  require_inside(found->first, text);
  require(found->first.in(text).starts_with('#'), "the first directive starts with its mark");
  for (const TextRange branch : found->uncertain) require_inside(branch, text);
}

}  // namespace

void fuzz_listing(std::string_view input) {
  require_same_places(input, masked_listing(input));
  check_preprocessing(input);
  const SourcePtr plain = make_source("k.s", with_line_ends(input, "\n"));
  const SourcePtr windows = make_source("k.s", with_line_ends(input, "\r\n"));
  require(with_line_ends(with_masks(plain)->text(), "\r\n") == with_masks(windows)->text(), "line ends change no mask");
  // The header is sought in the first few thousand bytes, of which CRLF takes more.
  const bool is_short = windows->text().size() < 4000;
  require(values_of(settings_in_listing_header(plain)) == values_of(settings_in_listing_header(windows)) || !is_short,
          "line ends do not change the target of a listing");
}

}  // namespace gfxasm::fuzz
