#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unknown_instruction{
    .id = "unknown-instruction",
    .severity = Severity::Error,
    .summary = "A statement starts with a name that is no instruction of any target and no macro.",
    .why =
        "It is usually misspelt. The message names the nearest instructions and macros. A macro must be defined before "
        "its first call, and its name is matched with its case.",
    .example = {.bad = "v_cndmsk_b32 v0, v1, v2, vcc\n", .good = "v_cndmask_b32 v0, v1, v2, vcc\n"},
};

}  // namespace gfxasm::rules
