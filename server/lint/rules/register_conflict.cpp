#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule register_conflict{
    .id = "register-conflict",
    .severity = Severity::Error,
    .summary = "Two registers of one line may not be used together.",
    .why =
        "The halves of a dual-issue pair must read their matching sources from different VGPR banks, and write "
        "different ones. A matrix instruction's addend must be its destination exactly, or not overlap it at all.",
    .example = {.target = "gfx1100",
                .bad = "v_dual_mul_f32 v0, v4, v2 :: v_dual_add_f32 v1, v8, v3\n",
                .good = "v_dual_mul_f32 v0, v4, v2 :: v_dual_add_f32 v1, v3, v8\n"},
};

}  // namespace gfxasm::rules
