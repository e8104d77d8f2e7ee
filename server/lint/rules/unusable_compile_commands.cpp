#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unusable_compile_commands{
    .id = "unusable-compile-commands",
    .severity = Severity::Info,
    .summary = "A `compile_commands.json` cannot be read, or the file's entry in it has a value that cannot be used.",
    .why =
        "The file is checked without it, so its target, symbols and include folders may not be those of your build. "
        "Generate the database again, or give the settings in `gfxasm.toml`.",
};

}  // namespace gfxasm::rules
