#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule other_dialect{
    .id = "other-dialect",
    .severity = Severity::Info,
    .summary = "The file is written for CLRX or SP3, not for the assembler of LLVM.",
    .why =
        "It is not checked, though hover and highlighting work. The notice cannot be silenced, and makes the exit "
        "status 2; `exclude` keeps such files out of a run.",
    .example = {.bad = "shader main\n  s_endpgm\nend\n", .good = "main:\n  s_endpgm\n"},
};

}  // namespace gfxasm::rules
