#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule misplaced_modifier{
    .id = "misplaced-modifier",
    .severity = Severity::Error,
    .summary = "Modifiers are in an order that the assembler does not take.",
    .why =
        "They follow all the operands, and most have a fixed order. The order has no bearing on the result, so the fix "
        "is safe.",
    .example = {.bad = "buffer_store_dword v1, v0, s[4:7], 0 offset:16 offen\n",
                .good = "buffer_store_dword v1, v0, s[4:7], 0 offen offset:16\n"},
};

}  // namespace gfxasm::rules
