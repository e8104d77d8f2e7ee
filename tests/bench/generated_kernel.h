#pragma once

#include <string>

namespace gfxasm::bench {

/// A gfx942 kernel of at least `line_count` lines, in the style of a generated matrix product: register aliases,
/// macros, repetitions and a comment on most lines. It is the same on every run.
std::string generated_kernel(int line_count);

}  // namespace gfxasm::bench
