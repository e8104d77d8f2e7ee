#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_expression{
    .id = "invalid-expression",
    .severity = Severity::Error,
    .summary = "An expression cannot be worked out once all addresses are known.",
    .why =
        "Expressions that hold labels are put off until the code is laid out. They must then come to a number, "
        "or to one address plus a number, which the linker can fill in.",
    .example = {.bad = "first:\n  s_endpgm\nlast:\n.size first, last\n",
                .good = "first:\n  s_endpgm\nlast:\n.size first, last-first\n"},
};

}  // namespace gfxasm::rules
