#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule duplicate_definition{
    .id = "duplicate-definition",
    .severity = Severity::Error,
    .summary = "A label, a constant or a macro is defined a second time.",
    .why =
        "A label names one address. Inside a macro, each call defines it again, unless its name holds `\\@`, which the "
        "assembler replaces with a number that differs for each call. A numeric label such as `1:` may be defined any "
        "number of times, and `1b` and `1f` mean the nearest one before and after.",
    .example = {.bad = ".macro spin\nagain:\n  s_cbranch_scc1 again\n.endm\n\nspin\nspin\n",
                .good = ".macro spin\nagain_\\@:\n  s_cbranch_scc1 again_\\@\n.endm\n\nspin\nspin\n"},
};

}  // namespace gfxasm::rules
