#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_expression{
    .id = "invalid-expression",
    .severity = Severity::Error,
    .summary = "An expression cannot be worked out once all addresses are known.",
    .why =
        "Expressions that hold labels are put off until the code is laid out. They must then come to a number, "
        "or to one address plus a number, which the linker can fill in.",
    .example = {.bad = "first:\n  s_nop 0\nlast:\n  s_mov_b32 s0, last / 4\n",
                .good = "first:\n  s_nop 0\nlast:\n  s_mov_b32 s0, (last - first) / 4\n"},
};

}  // namespace gfxasm::rules
