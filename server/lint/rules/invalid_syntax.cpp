#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_syntax{
    .id = "invalid-syntax",
    .severity = Severity::Error,
    .summary = "An instruction cannot be read, because a bracket, comma or colon is missing or out of place.",
    .why = "A range of registers is written `v[0:3]`, and a modifier's value follows a colon, as in `offset:16`.",
    .example = {.bad = "s_mov_b64 s[0:1, 0\n", .good = "s_mov_b64 s[0:1], 0\n"},
};

}  // namespace gfxasm::rules
