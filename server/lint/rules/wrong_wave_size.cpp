#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule wrong_wave_size{
    .id = "wrong-wave-size",
    .severity = Severity::Error,
    .summary = "A line is written for the other wave size.",
    .why =
        "A lane mask has a bit for each lane: `vcc` or a pair of SGPRs in wave64, `vcc_lo` or one SGPR in wave32. "
        "Matrix operands change their width too, and dual issue exists only in wave32. If the whole file is for the "
        "other size, set `wave` instead of changing the lines.",
    .example = {.target = "gfx1100", .bad = "v_cmp_lt_f32 vcc, v0, v1\n", .good = "v_cmp_lt_f32 vcc_lo, v0, v1\n"},
};

}  // namespace gfxasm::rules
