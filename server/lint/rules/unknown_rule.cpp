#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unknown_rule{
    .id = "unknown-rule",
    .severity = Severity::Warning,
    .summary = "A suppression comment or the `rules` setting names a rule that does not exist.",
    .why = "The name silences nothing. The message gives the nearest id.",
    .example = {.target = "gfx1100",
                .bad = "v_add_f16 v0, v1, v2  // gfxasm: ignore[true16-sufix]\n",
                .good = "v_add_f16 v0, v1, v2  // gfxasm: ignore[true16-suffix]\n"},
};

}  // namespace gfxasm::rules
