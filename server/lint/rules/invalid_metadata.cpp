#include "diagnose/metadata_faults.h"
#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule invalid_metadata{
    .id = "invalid-metadata",
    .severity = Severity::Error,
    .summary = "An `.amdgpu_metadata` block is not valid YAML, or has a key that is missing, misspelt or wrong.",
    .why =
        "The runtime launches a kernel by its metadata. The assembler refuses a wrong block without naming the key, so "
        "gfxasm holds it to the schema: a wrong key is reported on its own line, and a missing one on the entry of its "
        "kernel or argument.\n\n"
        "A misspelt key that is optional assembles and is ignored, so that is a warning.",
    .example = {.bad = ".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernel: []\n.end_amdgpu_metadata\n",
                .good = ".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels: []\n.end_amdgpu_metadata\n"},
    .check = [](Inquiry& inquiry, const Settings&) { return find_misspelt_optional_keys(inquiry.program); },
};

}  // namespace gfxasm::rules
