#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule missing_modifier{
    .id = "missing-modifier",
    .severity = Severity::Error,
    .summary = "The operands call for a modifier that is not there.",
    .why =
        "A buffer instruction with a VGPR address needs `offen` or `idxen`, an image instruction needs `dim` from "
        "gfx10 on, and an atomic with a destination needs the bit that makes it return the old value.",
    .example = {.bad = "buffer_store_dword v1, v0, s[4:7], 0\n",
                .good = "buffer_store_dword v1, v0, s[4:7], 0 offen\n"},
};

}  // namespace gfxasm::rules
