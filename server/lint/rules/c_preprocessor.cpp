#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule c_preprocessor{
    .id = "c-preprocessor",
    .severity = Severity::Info,
    .summary = "The file needs the C preprocessor, which gfxasm does not run.",
    .why =
        "Macros that are plain numbers, and conditions on them, are followed. If the file needs more, only the errors "
        "on other lines are reported; the notice then cannot be silenced, and makes the exit status 2.",
    .example = {.bad = "#define SUM 4\nv_mov_b32 v[SUM], 0\n", .good = ".set SUM, 4\nv_mov_b32 v[SUM], 0\n"},
};

}  // namespace gfxasm::rules
