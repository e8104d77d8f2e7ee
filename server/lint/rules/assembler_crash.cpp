#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule assembler_crash{
    .id = "assembler-crash",
    .severity = Severity::Error,
    .summary = "LLVM's assembler crashes on a statement, or cannot be started.",
    .why =
        "The assembler runs in a process of its own, so a crash costs one statement, and the rest of the file is still "
        "checked. The statement is nearly always malformed, and `llvm-mc` and `clang` crash on it too.",
    .example = {.bad = "s_mov_b32 s0, alignto(5, 0)\n", .good = "s_mov_b32 s0, alignto(5, 4)\n"},
};

}  // namespace gfxasm::rules
