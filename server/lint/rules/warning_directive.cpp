#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule warning_directive{
    .id = "warning-directive",
    .severity = Severity::Warning,
    .summary = "The source itself warns, with `.warning`.",
    .why = "The message is the source's own. Inside a macro, the diagnostic is on the call.",
    .example = {.bad = ".set tile, 3\n.if tile % 2\n  .warning \"an odd tile is slow\"\n.endif\n",
                .good = ".set tile, 4\n.if tile % 2\n  .warning \"an odd tile is slow\"\n.endif\n"},
};

}  // namespace gfxasm::rules
