#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unused_suppression{
    .id = "unused-suppression",
    .severity = Severity::Warning,
    .summary = "A suppression comment silences nothing.",
    .why =
        "It is left over, or on the wrong line, and would hide the next mistake there.\n\n"
        "A comment is not reported if any target needs it, if its rule is off, if it covers code that a conditional "
        "leaves out or a macro that is never called, if it is in an included file, or while the file has errors.",
    .example = {.bad = "s_nop 0  // gfxasm: ignore[warning-directive]\n", .good = "s_nop 0\n"},
};

}  // namespace gfxasm::rules
