#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule assembler_timeout{
    .id = "assembler-timeout",
    .severity = Severity::Error,
    .summary = "LLVM's assembler does not finish a statement.",
    .why =
        "It was stopped at a deadline. The statement is nearly always malformed, and `llvm-mc` and `clang` hang on it "
        "too.",
};

}  // namespace gfxasm::rules
