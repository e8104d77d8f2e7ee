#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule missing_include{
    .id = "missing-include",
    .severity = Severity::Error,
    .summary = "The file that `.include` or `.incbin` names is not found, or cannot be read.",
    .why =
        "Add its folder with `-I` or the `include` setting, or mend the name. Until then, errors that may come only "
        "from its missing definitions are not reported.",
    .example = {.bad = ".include \"no-such-file.inc\"\ns_endpgm\n", .good = "s_endpgm\n"},
};

}  // namespace gfxasm::rules
