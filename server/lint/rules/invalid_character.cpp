#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_character{
    .id = "invalid-character",
    .severity = Severity::Error,
    .summary = "A statement holds a character that the assembler cannot read.",
    .why =
        "Text pasted from a manual or a web page brings minus signs, quotes and spaces that look like the plain ones "
        "and are not. Only comments and strings may hold them. The fix writes the plain characters.",
    .example = {.bad = "s_mov_b32 s0, −1\n", .good = "s_mov_b32 s0, -1\n"},
};

}  // namespace gfxasm::rules
