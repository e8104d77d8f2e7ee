#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule constant_bus_limit{
    .id = "constant-bus-limit",
    .severity = Severity::Error,
    .summary = "A vector instruction reads more scalar values than the constant bus carries.",
    .why =
        "The bus carries one value before gfx10, and two from then on, except for 64-bit shifts. Each different SGPR "
        "and each literal counts, and so does VCC where the instruction reads it without naming it. Inline constants "
        "are free.",
    .example = {.bad = "v_fma_f32 v0, s4, s5, v1\n", .good = "v_mov_b32 v0, s5\nv_fma_f32 v0, s4, v0, v1\n"},
};

}  // namespace gfxasm::rules
