#pragma once

#include <string>

namespace gfxasm::test {

/// A path in the checkout, such as "examples/gfx942".
std::string source_path(const std::string& relative);

/// A program that this build made, such as "gfxasm".
std::string built_program(const std::string& name);

/// A program of LLVM 22, such as "llvm-mc" or "clang".
std::string llvm_program(const std::string& name);

}  // namespace gfxasm::test
