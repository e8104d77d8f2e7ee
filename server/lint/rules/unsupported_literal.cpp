#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unsupported_literal{
    .id = "unsupported-literal",
    .severity = Severity::Error,
    .summary = "A constant needs a literal where the encoding has room for none, or for no second one.",
    .why =
        "The integers from -16 to 64 and a few floats are inline constants. Any other value is a literal, which "
        "follows the instruction. An instruction has at most one; DPP and SDWA have none, and nor has VOP3 before "
        "gfx10. Put the value in a register.",
    .example = {.bad = "v_mul_lo_u32 v1, v0, 1000\n", .good = "s_movk_i32 s4, 1000\nv_mul_lo_u32 v1, v0, s4\n"},
};

}  // namespace gfxasm::rules
