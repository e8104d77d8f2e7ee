#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule error_directive{
    .id = "error-directive",
    .severity = Severity::Error,
    .summary = "The source itself refuses to assemble, with `.error` or `.err`.",
    .why =
        "Macros use these to reject wrong arguments, so the diagnostic is on the call, with the source's own message.",
    .example = {.bad = ".macro wait cycles\n  .if \\cycles > 16\n    .error \"at most 16 cycles\"\n  .endif\n  s_nop "
                       "\\cycles - 1\n.endm\nwait 20\n",
                .good = ".macro wait cycles\n  .if \\cycles > 16\n    .error \"at most 16 cycles\"\n  .endif\n  s_nop "
                        "\\cycles - 1\n.endm\nwait 16\n"},
};

}  // namespace gfxasm::rules
