#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule dropped_target{
    .id = "dropped-target",
    .severity = Severity::Info,
    .summary = "The target is gfx940 or gfx941, which LLVM has dropped.",
    .why =
        "The file is checked in full as gfx942, which has the same instructions. `gfxasm assemble` refuses it, since "
        "an object for gfx942 is not what was asked for.",
    .example = {.target = "",
                .bad = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx941\"\ns_endpgm\n",
                .good = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\ns_endpgm\n"},
};

}  // namespace gfxasm::rules
