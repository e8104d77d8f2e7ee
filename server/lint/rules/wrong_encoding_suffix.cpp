#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule wrong_encoding_suffix{
    .id = "wrong-encoding-suffix",
    .severity = Severity::Error,
    .summary =
        "A suffix such as `_e32` asks for an encoding that the instruction lacks, or that cannot hold its operands.",
    .why =
        "The 32-bit encoding has no room for a scalar second source, for a mask other than VCC, or for modifiers. "
        "Without a suffix, the assembler chooses the shortest encoding that fits.",
    .example = {.bad = "v_add_f32_e32 v0, v1, s2\n", .good = "v_add_f32_e64 v0, v1, s2\n"},
};

}  // namespace gfxasm::rules
