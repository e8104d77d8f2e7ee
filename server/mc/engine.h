// mc/ is the only user of LLVM, and runs only inside the worker. It must not know files, processes or diagnostics.
// This is the one header of it that others may include.
#pragma once

#include <memory>
#include <string_view>

#include "program/engine.h"

namespace gfxasm::mc {

/// There may be one in a process.
std::unique_ptr<Engine> make_engine(Progress& progress);

/// "22.1.8".
std::string_view llvm_version();

}  // namespace gfxasm::mc
