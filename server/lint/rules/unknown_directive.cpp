#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unknown_directive{
    .id = "unknown-directive",
    .severity = Severity::Error,
    .summary = "A statement starts with a dot, and is neither a directive nor a macro.",
    .why =
        "It is usually misspelt. A macro must be defined before it is called, and the fields of a kernel descriptor "
        "are known only between `.amdhsa_kernel` and `.end_amdhsa_kernel`.",
    .example = {.bad = ".p2allign 8\n", .good = ".p2align 8\n"},
};

}  // namespace gfxasm::rules
