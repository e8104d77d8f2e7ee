// toml++, set up alike for all that read gfxasm.toml.
#pragma once

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>

#include "base/source_file.h"

namespace gfxasm {

inline FileRange place_in(const SourcePtr& file, const toml::source_region& region) {
  const auto offset = [&](toml::source_position position) {
    return file->offset_of({position.line - 1, position.column - 1}, ColumnUnit::CodePoint);
  };
  return {file, {offset(region.begin), std::max(offset(region.begin), offset(region.end))}};
}

}  // namespace gfxasm
