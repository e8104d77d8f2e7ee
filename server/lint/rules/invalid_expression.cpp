#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_expression{
    .id = "invalid-expression",
    .severity = Severity::Error,
    .summary = "An expression cannot be worked out once all addresses are known.",
    .why =
        "Expressions that hold labels are put off until the code is laid out. They must then come to a number that "
        "fits its place, or to one address plus a number, which the linker can fill in.",
    .example = {.bad = ".rodata\nfirst:\n.byte last-first\n.fill 300, 1, 0\nlast:\n",
                .good = ".rodata\nfirst:\n.short last-first\n.fill 300, 1, 0\nlast:\n"},
};

}  // namespace gfxasm::rules
