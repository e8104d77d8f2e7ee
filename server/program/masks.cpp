#include "program/masks.h"

#include <algorithm>
#include <functional>

#include "base/lexical.h"
#include "program/listing.h"
#include "program/preprocessor.h"

namespace gfxasm {

SourcePtr with_masks(const SourcePtr& file) {
  if (is_listing(file->text())) return make_source(file->path(), masked_listing(file->text()));
  if (const std::optional<Preprocessing> found = read_preprocessing(file->text())) {
    return make_source(file->path(), found->masked);
  }
  return file;
}

void blank_out(std::string& text, TextRange range) {
  std::replace_if(text.begin() + range.begin, text.begin() + range.end, std::not_fn(is_line_end), ' ');
}

}  // namespace gfxasm
