#define FMT_HEADER_ONLY
#include "base/format.h"

#include <fmt/format.h>

namespace gfxasm {

std::string formatted_from_list(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace gfxasm
