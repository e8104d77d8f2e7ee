#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule missing_define{
    .id = "missing-define",
    .severity = Severity::Info,
    .summary = "The file needs symbols that its build defines with `-D`.",
    .why =
        "They are listed once, and what follows from them is not reported. If they only choose between branches, the "
        "file is checked with likely values; otherwise only the lines that no symbol affects are. Give them values "
        "with `-D`, with a comment, or with `define` in `gfxasm.toml`. It cannot be silenced, and makes the exit "
        "status 2.\n\nOnce an option, a comment or `gfxasm.toml` names the target, the same list is an "
        "`undefined-symbol` error.",
    .example = {.target = "",
                .bad = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n.if UNROLL\n  s_nop 0\n.endif\n",
                .good = "// gfxasm: define=UNROLL=1\n.amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n.if UNROLL\n  s_nop "
                        "0\n.endif\n"},
};

}  // namespace gfxasm::rules
