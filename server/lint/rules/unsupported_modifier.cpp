#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unsupported_modifier{
    .id = "unsupported-modifier",
    .severity = Severity::Error,
    .summary = "A modifier exists, but not on this target, this instruction or this operand.",
    .why =
        "The message says where it exists and what replaces it. The cache modifiers changed twice: `glc` and `slc` "
        "gave way to `sc0`, `sc1` and `nt` on gfx942, and to `th:` and `scope:` on gfx12. They do not map one to one, "
        "so check what the access needs.",
    .example = {.bad = "global_store_dword v[0:1], v2, off slc\n", .good = "global_store_dword v[0:1], v2, off nt\n"},
};

}  // namespace gfxasm::rules
