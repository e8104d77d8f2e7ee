#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule too_many_diagnostics{
    .id = "too-many-diagnostics",
    .severity = Severity::Info,
    .summary = "A file has more diagnostics than are shown.",
    .why =
        "The gravest are kept, and the message states the cap. So many usually have one cause, such as the wrong "
        "target. `lint --fix` is not bound by the cap. This notice cannot be silenced.",
};

}  // namespace gfxasm::rules
