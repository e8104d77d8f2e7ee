#pragma once

namespace gfxasm::bench {

/// Prints how the time and memory of `lint` grow with ten times the lines, labels, symbols, macro calls and kernels.
void print_scaling(int rounds);

}  // namespace gfxasm::bench
