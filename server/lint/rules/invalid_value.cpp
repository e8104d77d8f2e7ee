#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_value{
    .id = "invalid-value",
    .severity = Severity::Error,
    .summary = "A modifier or an immediate has a value that the assembler refuses.",
    .why =
        "A number may be out of range, a list may have the wrong length or an entry that must not be set, or a name "
        "such as `HW_REG_MODE` may be misspelt or belong to another target. The message gives the values that are "
        "allowed.",
    .example = {.bad = "global_store_dword v[0:1], v2, off offset:4096\n",
                .good = "global_store_dword v[0:1], v2, off offset:4092\n"},
};

}  // namespace gfxasm::rules
