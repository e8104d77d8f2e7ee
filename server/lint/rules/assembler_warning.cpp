#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule assembler_warning{
    .id = "assembler-warning",
    .severity = Severity::Warning,
    .summary = "LLVM's assembler warns about a statement, and assembles it.",
    .why = "The message is LLVM's. The statement most likely does something other than what was meant.",
    .example = {.bad = ".fill -1, 4, 0\n", .good = ".fill 1, 4, 0\n"},
};

}  // namespace gfxasm::rules
