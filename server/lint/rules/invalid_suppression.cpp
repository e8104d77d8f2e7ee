#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_suppression{
    .id = "invalid-suppression",
    .severity = Severity::Warning,
    .summary = "An `ignore`, `off` or `on` comment has no list of rules in brackets.",
    .why =
        "Such a comment silences nothing. There is no form that silences every rule, since it would hide the next "
        "mistake too.",
    .example = {.bad = "s_nop 0  // gfxasm: ignore\n", .good = "s_nop 0\n"},
};

}  // namespace gfxasm::rules
