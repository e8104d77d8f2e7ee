#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule operand_count{
    .id = "operand-count",
    .severity = Severity::Error,
    .summary = "An instruction has too few or too many operands.",
    .why =
        "The message lists the operands that it takes. Some counts differ between generations: `v_add_u32` has a carry "
        "mask only on gfx8, and `v_cmpx` has no destination from gfx10 on.",
    .example = {.bad = "v_fma_f32 v0, v1, v2\n", .good = "v_fma_f32 v0, v1, v2, v3\n"},
};

}  // namespace gfxasm::rules
