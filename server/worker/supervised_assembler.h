#pragma once

#include <memory>
#include <string>

#include "program/assembler.h"

namespace gfxasm::worker {

/// An assembler that keeps LLVM in a warm process of its own, and starts another when that one dies. The process
/// starts at once, so that it is ready by the time that the first file has been read.
std::unique_ptr<Assembler> make_supervised_assembler(std::string executable = "/proc/self/exe");

}  // namespace gfxasm::worker
