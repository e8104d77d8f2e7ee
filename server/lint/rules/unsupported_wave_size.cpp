#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unsupported_wave_size{
    .id = "unsupported-wave-size",
    .severity = Severity::Warning,
    .summary = "A kernel descriptor asks for a wave size that the chip does not have.",
    .why =
        "The code is checked for the size that the chip has. Lane masks that were written for the other size are then "
        "of the wrong width.",
    .example = {.target = "gfx1250",
                .bad = "k:\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 1\n  "
                       ".amdhsa_next_free_sgpr 1\n  .amdhsa_wavefront_size32 0\n.end_amdhsa_kernel\n",
                .good = "k:\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 1\n  "
                        ".amdhsa_next_free_sgpr 1\n  .amdhsa_wavefront_size32 1\n.end_amdhsa_kernel\n"},
};

}  // namespace gfxasm::rules
