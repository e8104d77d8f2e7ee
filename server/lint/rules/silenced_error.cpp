#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule silenced_error{
    .id = "silenced-error",
    .severity = Severity::Info,
    .summary = "A comment or a setting hides an error of the assembler, or makes it milder.",
    .why =
        "The file still does not assemble, and what is checked only in a file that does, such as the reach of "
        "branches, went unchecked. So the exit status is 2, and `assemble` refuses the file.\n\n"
        "If your own assembler takes the line, say so by turning this rule off too, in the settings or with "
        "`off[silenced-error]` in the file that is checked.",
    .example = {.bad = ".error \"not ported yet\"  // gfxasm: ignore[error-directive]\n",
                .good =
                    "// gfxasm: off[silenced-error]\n.error \"not ported yet\"  // gfxasm: ignore[error-directive]\n"},
};

}  // namespace gfxasm::rules
