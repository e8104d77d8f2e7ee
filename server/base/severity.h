#pragma once

#include <cstdint>

namespace gfxasm {

/// From the gravest. An error does not assemble; a warning assembles and is wrong; an info may be intended; a hint
/// is shown in editors only.
enum class Severity : std::uint8_t { Error, Warning, Info, Hint };

}  // namespace gfxasm
