#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unsupported_instruction{
    .id = "unsupported-instruction",
    .severity = Severity::Error,
    .summary = "An instruction exists, but not on this target or not at this place of a dual-issue pair.",
    .why =
        "Each generation renames, splits and drops instructions. The message names the targets that have it, and what "
        "replaces it here. A fix is safe only if the replacement computes the same.",
    .example = {.bad = "s_load_b64 s[4:5], s[0:1], 0\ns_waitcnt lgkmcnt(0)\n",
                .good = "s_load_dwordx2 s[4:5], s[0:1], 0\ns_waitcnt lgkmcnt(0)\n"},
};

}  // namespace gfxasm::rules
