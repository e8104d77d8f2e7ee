#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule error_directive{
    .id = "error-directive",
    .severity = Severity::Error,
    .summary = "The source itself refuses to assemble, with `.error` or `.err`.",
    .why =
        "Macros use these to reject wrong arguments, so the diagnostic is on the call, with the source's own message.",
    .example = {.bad = ".macro tile size\n  .if \\size % 2\n    .error \"odd size\"\n  .endif\n.endm\ntile 3\n",
                .good = ".macro tile size\n  .if \\size % 2\n    .error \"odd size\"\n  .endif\n.endm\ntile 4\n"},
};

}  // namespace gfxasm::rules
