#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unknown_target{
    .id = "unknown-target",
    .severity = Severity::Info,
    .summary = "Nothing says which chip the file is for, and its code does not tell, so it was not checked.",
    .why =
        "What assembles depends on the chip. Name it with `--target`, with a comment, with `.amdgcn_target`, or in "
        "`gfxasm.toml`. It cannot be silenced, and makes the exit status 2.",
    .example = {.target = "", .bad = ".set tile, 4\n", .good = "// gfxasm: target=gfx942\n.set tile, 4\n"},
};

}  // namespace gfxasm::rules
