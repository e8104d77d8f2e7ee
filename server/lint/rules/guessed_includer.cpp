#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule guessed_includer{
    .id = "guessed-includer",
    .severity = Severity::Info,
    .summary = "A fragment was checked through a file nearby that includes it.",
    .why =
        "Another includer may give its symbols other values, or call other macros of it. Choose one with `includer` in "
        "a comment or in `gfxasm.toml`; `includer=none` checks the fragment alone.",

};

}  // namespace gfxasm::rules
