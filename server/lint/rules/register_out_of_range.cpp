#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule register_out_of_range{
    .id = "register-out-of-range",
    .severity = Severity::Error,
    .summary = "A register's number is negative or past the last one, or a range ends before it starts.",
    .why =
        "An operand can name 256 VGPRs, and 102 to 106 SGPRs, depending on the generation. The short encodings of "
        "16-bit instructions on gfx11 and later reach only `v127`.",
    .example = {.bad = "s_mov_b32 s102, 0\n", .good = "s_mov_b32 s101, 0\n"},
};

}  // namespace gfxasm::rules
