#pragma once

#include "program/engine.h"

namespace gfxasm::mc {

class Toolchain;

std::vector<DecodedInstruction> disassemble(Toolchain& toolchain, const DisassemblyJob& job, Progress& progress);

}  // namespace gfxasm::mc
