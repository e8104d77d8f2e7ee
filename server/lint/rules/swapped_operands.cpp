#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule swapped_operands{
    .id = "swapped-operands",
    .severity = Severity::Error,
    .summary = "Two operands are in each other's place.",
    .why =
        "Neither fits where it stands, and the line assembles once they are exchanged. Global, flat and LDS stores "
        "take the address first; buffer stores take the data first.",
    .example = {.bad = "global_store_dword v2, v[0:1], off\n", .good = "global_store_dword v[0:1], v2, off\n"},
};

}  // namespace gfxasm::rules
