#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_descriptor{
    .id = "invalid-descriptor",
    .severity = Severity::Error,
    .summary = "A field of a kernel descriptor is unknown, missing, repeated or out of range.",
    .why =
        "Which fields an `.amdhsa_kernel` block takes, and their ranges, depend on the target. Each wrong field is "
        "reported on its own line, and missing ones on the line that closes the block.",
    .example = {.bad = "k:\n  s_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel k\n"
                       "  .amdhsa_next_free_vgpr 8\n  .amdhsa_next_free_sgpr 8\n"
                       "  .amdhsa_accum_offset 6\n.end_amdhsa_kernel\n",
                .good = "k:\n  s_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel k\n"
                        "  .amdhsa_next_free_vgpr 8\n  .amdhsa_next_free_sgpr 8\n"
                        "  .amdhsa_accum_offset 8\n.end_amdhsa_kernel\n"},
};

}  // namespace gfxasm::rules
