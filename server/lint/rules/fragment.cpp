#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule fragment{
    .id = "fragment",
    .severity = Severity::Info,
    .summary = "A file that is meant to be included uses names that it does not define.",
    .why =
        "The file that includes it may define them, so lines that need them were passed over. Check that file, or keep "
        "it open in the editor. It cannot be silenced, and makes the exit status 2.",
    .example = {.file_name = "clear.inc", .bad = "v_mov_b32 v[sum], 0\n", .good = ".set sum, 4\nv_mov_b32 v[sum], 0\n"},
};

}  // namespace gfxasm::rules
