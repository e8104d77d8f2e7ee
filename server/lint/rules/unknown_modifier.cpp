#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unknown_modifier{
    .id = "unknown-modifier",
    .severity = Severity::Error,
    .summary = "A word after the operands is no modifier of any target.",
    .why = "It is usually misspelt. Unlike mnemonics, modifiers must be written in lower case.",
    .example = {.bad = "global_store_dword v[0:1], v2, off ofset:16\n",
                .good = "global_store_dword v[0:1], v2, off offset:16\n"},
};

}  // namespace gfxasm::rules
