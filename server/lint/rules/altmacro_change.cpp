#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule altmacro_change{
    .id = "altmacro-change",
    .severity = Severity::Info,
    .summary = "A macro assembles only as older versions of LLVM read `.altmacro`.",
    .why =
        "Under `.altmacro`, LLVM 22 puts an argument in place of the name of its parameter even where no backslash "
        "comes before it. The file is checked as the older versions read it. Rename the parameter, and all versions "
        "agree.",
    .example = {.bad = ".altmacro\n.macro wait vmcnt\n  s_waitcnt vmcnt(\\vmcnt)\n.endm\nwait 0\n",
                .good = ".altmacro\n.macro wait count\n  s_waitcnt vmcnt(\\count)\n.endm\nwait 0\n"},
};

}  // namespace gfxasm::rules
