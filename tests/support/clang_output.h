// clang 22 as a source of known-good assembly.
#pragma once

#include <string>
#include <vector>

#include "isa/target.h"

namespace gfxasm::test {

/// At least one of each generation and architecture, with both wave sizes and a feature among them.
std::vector<isa::Target> targets_of_each_generation();

/// What `clang -O2 -S` makes of a file in tests/oracle/kernels/. Throws if clang fails.
std::string clang_output_of(const std::string& name, const isa::Target& target,
                            const std::vector<std::string>& options);

/// The same for varied.cl.
std::string clang_output(const isa::Target& target, const std::vector<std::string>& options = {});

}  // namespace gfxasm::test
