#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule guessed_include{
    .id = "guessed-include",
    .severity = Severity::Info,
    .summary = "An include was found in a folder above the file, which no setting names.",
    .why =
        "The assembler does not look there by itself, and your build may take another file of that name. Name the "
        "folder with `-I`, with a comment, or with `include` in `gfxasm.toml`.",

};

}  // namespace gfxasm::rules
