#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unchecked_stepping{
    .id = "unchecked-stepping",
    .severity = Severity::Info,
    .summary = "Nothing draws this rule.",
    .why = "Settings and comments may name it, to no effect. `missing-on-a0` checks code for stepping A0 of gfx1250.",
};

}  // namespace gfxasm::rules
