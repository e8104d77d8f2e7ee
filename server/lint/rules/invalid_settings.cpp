#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_settings{
    .id = "invalid-settings",
    .severity = Severity::Error,
    .summary = "A setting in a `gfxasm:` comment or in `gfxasm.toml` is unknown or has a wrong value.",
    .why =
        "A check under guessed settings would report errors that are none, so the file is not checked until the "
        "setting is mended. It cannot be silenced, and makes the exit status 2.",
    .example = {.bad = "// gfxasm: wave=48\ns_endpgm\n", .good = "// gfxasm: wave=64\ns_endpgm\n"},
};

}  // namespace gfxasm::rules
