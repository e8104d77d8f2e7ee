#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule misaligned_register{
    .id = "misaligned-register",
    .severity = Severity::Error,
    .summary = "A tuple of registers starts at a number that the hardware does not allow.",
    .why =
        "A pair of SGPRs starts at an even number, and a longer tuple at a multiple of 4. On gfx90a, gfx942, gfx950 "
        "and gfx1250, tuples of VGPRs and AGPRs start at an even number too. If the tuple is written with an alias, it "
        "is usually the alias that should move.",
    .example = {.bad = "s_mov_b64 s[5:6], 0\n", .good = "s_mov_b64 s[6:7], 0\n"},
};

}  // namespace gfxasm::rules
