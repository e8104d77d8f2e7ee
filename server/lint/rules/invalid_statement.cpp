#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_statement{
    .id = "invalid-statement",
    .severity = Severity::Error,
    .summary = "The assembler refuses a directive, an assignment, a label or a macro call.",
    .why =
        "The message is the assembler's own. The statement has no effect, so errors that only follow from it are left "
        "out.",
    .example = {.bad = ".set stride 4\n", .good = ".set stride, 4\n"},
};

}  // namespace gfxasm::rules
