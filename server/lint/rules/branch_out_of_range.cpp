#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule branch_out_of_range{
    .id = "branch-out-of-range",
    .severity = Severity::Error,
    .summary = "A branch is too far from its label.",
    .why =
        "A branch holds its distance as a signed 16-bit count of dwords, so it reaches 128 KiB each way. To go "
        "further, gfx1250 has `s_add_pc_i64`. Other chips add the distance to the program counter in a pair of SGPRs, "
        "which overwrites SCC. The fix takes a pair that no instruction names.",
    .example = {.target = "gfx1250",
                .bad = "s_branch .Ldone\n.fill 33000, 4, 0xbf800000\n.Ldone:\ns_endpgm\n",
                .good = "s_add_pc_i64 .Ldone-.Lhere\n.Lhere:\n.fill 33000, 4, 0xbf800000\n.Ldone:\ns_endpgm\n"},
};

}  // namespace gfxasm::rules
