#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule wrong_operand_kind{
    .id = "wrong-operand-kind",
    .severity = Severity::Error,
    .summary = "An operand is in the wrong register file, or is a constant where a register belongs, or the reverse.",
    .why =
        "Each operand's field can name only some kinds of value. Scalar instructions cannot read VGPRs, a memory "
        "address is never a constant, and only the CDNA chips have AGPRs. An alias needs its brackets: `v[tmp]`.",
    .example = {.bad = "s_add_u32 s0, s1, v2\n", .good = "s_add_u32 s0, s1, s2\n"},
};

}  // namespace gfxasm::rules
