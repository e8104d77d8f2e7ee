#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule external_assembler{
    .id = "external-assembler",
    .severity = Severity::Error,
    .summary = "The assembler named with `--assembler` refuses a line, or warns of it, and gfxasm does not.",
    .why =
        "It is older or newer than the LLVM 22 inside gfxasm, and lacks an instruction, a modifier or a directive. The "
        "message is its own, after its name.",
};

}  // namespace gfxasm::rules
