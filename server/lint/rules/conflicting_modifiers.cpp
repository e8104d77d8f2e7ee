#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule conflicting_modifiers{
    .id = "conflicting-modifiers",
    .severity = Severity::Error,
    .summary = "A modifier is given twice, or beside another that rules it out.",
    .why =
        "Some modifiers set the same field, as two DPP controls do. Others belong to different encodings, or share a "
        "code.",
    .example = {.bad = "v_add_f32 v0, v1, v2 mul:2 div:2\n", .good = "v_add_f32 v0, v1, v2 mul:2\n"},
};

}  // namespace gfxasm::rules
