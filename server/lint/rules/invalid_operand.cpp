#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_operand{
    .id = "invalid-operand",
    .severity = Severity::Error,
    .summary = "The assembler refuses an operand, and gfxasm has found no more precise cause.",
    .why =
        "The message is the assembler's own, at the place that it points to. `gfxasm explain` with the mnemonic lists "
        "the forms that the instruction has.",
    .example = {.bad = "s_mov_b64 [s0, s2], 0\n", .good = "s_mov_b64 [s0, s1], 0\n"},
};

}  // namespace gfxasm::rules
