#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule guessed_target{
    .id = "guessed-target",
    .severity = Severity::Info,
    .summary = "The target, the wave size or a feature was worked out from the file's name or its code.",
    .why =
        "If the code fits several chips, only what holds on all of them is reported, so a mistake for your chip may go "
        "unseen. Name the target with `--target`, with a comment, with `.amdgcn_target`, or in `gfxasm.toml`. `gfxasm "
        "doctor` says what was chosen and why.",
    .example = {.target = "", .bad = "s_endpgm\n", .good = "// gfxasm: target=gfx942\ns_endpgm\n"},
};

}  // namespace gfxasm::rules
