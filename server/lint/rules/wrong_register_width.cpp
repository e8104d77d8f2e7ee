#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule wrong_register_width{
    .id = "wrong-register-width",
    .severity = Severity::Error,
    .summary =
        "An operand names more or fewer registers than the instruction uses, or a 16-bit half in place of a whole "
        "register.",
    .why =
        "The mnemonic decides most widths. Others follow a modifier, such as `dmask`, `dim`, `offen` or "
        "`matrix_a_fmt`; then either the registers or the modifier can be changed, and both are offered.",
    .example = {.bad = "v_mul_f64 v[0:1], v2, v[4:5]\n", .good = "v_mul_f64 v[0:1], v[2:3], v[4:5]\n"},
};

}  // namespace gfxasm::rules
