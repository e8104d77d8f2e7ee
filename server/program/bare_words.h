// Under `.altmacro`, LLVM 22 puts an argument in place of a parameter's name even where no backslash comes before it.
// Older versions do not, so code written for them may have a parameter `vmcnt` beside an operand `vmcnt(...)`.
#pragma once

#include "program/program.h"

namespace gfxasm {

/// True if the program has errors, and called a macro in which the two readings differ.
bool may_need_older_macros(const Program& program);

/// Of two runs of one source, `older`, with an allowance added, if the source was plainly written for that reading.
Program better_reading(Program current, Program older);

}  // namespace gfxasm
