#pragma once

#include <array>
#include <string_view>

namespace gfxasm::test {

/// One chip for each set of encodings and of instructions that change how an encoding is read.
inline constexpr std::array<std::string_view, 16> representative_chips{
    "gfx600", "gfx700", "gfx803",  "gfx810",  "gfx900",  "gfx906",  "gfx908",  "gfx90a",
    "gfx942", "gfx950", "gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1200", "gfx1250"};

}  // namespace gfxasm::test
