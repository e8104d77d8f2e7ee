#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule code_object_v2{
    .id = "code-object-v2",
    .severity = Severity::Info,
    .summary = "The file has directives of code object version 2, which LLVM has dropped.",
    .why =
        "They are passed over, with the blocks that they open, and the code is checked. To build the file with LLVM "
        "22, describe the kernel with `.amdhsa_kernel` and `.amdgpu_metadata`.",
    .example = {.target = "gfx900",
                .bad = ".hsa_code_object_version 2, 1\ns_endpgm\n",
                .good = ".amdhsa_code_object_version 5\ns_endpgm\n"},
};

}  // namespace gfxasm::rules
