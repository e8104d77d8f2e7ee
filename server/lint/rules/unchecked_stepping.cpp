#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unchecked_stepping{
    .id = "unchecked-stepping",
    .severity = Severity::Info,
    .summary = "The settings name stepping A0 of gfx1250, and the file was checked for B0.",
    .why =
        "gfxasm does not check for what A0 lacks, so a file without findings may still be wrong there. It cannot be "
        "silenced, and makes the exit status 2.",
    .example = {.target = "gfx1250",
                .bad = "// gfxasm: stepping=a0\ns_endpgm\n",
                .good = "// gfxasm: stepping=b0\ns_endpgm\n"},
};

}  // namespace gfxasm::rules
