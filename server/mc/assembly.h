#pragma once

#include "program/engine.h"

namespace gfxasm::mc {

class Toolchain;

/// Does what `llvm-mc -filetype=obj` does, and records it.
AssemblerRecords assemble(Toolchain& toolchain, const AssemblyJob& job, const IncludeReader& read_include,
                          Progress& progress);

}  // namespace gfxasm::mc
