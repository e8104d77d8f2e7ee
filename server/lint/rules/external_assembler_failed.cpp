#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule external_assembler_failed{
    .id = "external-assembler-failed",
    .severity = Severity::Info,
    .summary = "The assembler named with `--assembler` gave no verdict on the file.",
    .why =
        "It is missing, crashed, ran past its deadline or does not know the target. The other findings still hold. The "
        "notice cannot be silenced, and makes the exit status 2.",
};

}  // namespace gfxasm::rules
