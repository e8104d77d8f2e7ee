#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule not_amdgpu{
    .id = "not-amdgpu",
    .severity = Severity::Info,
    .summary = "A file that was named holds C, or assembly for another processor.",
    .why =
        "It is not checked. In a folder such a file is passed over in silence. The notice cannot be silenced, and "
        "makes the exit status 2.",
    .example = {.bad = "xorl %eax, %eax\nret\n", .good = "v_mov_b32 v0, 0\ns_endpgm\n"},
};

}  // namespace gfxasm::rules
