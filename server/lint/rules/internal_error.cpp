#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule internal_error{
    .id = "internal-error",
    .severity = Severity::Error,
    .summary = "A bug in gfxasm kept a file from being checked.",
    .why =
        "The other files of the run are still checked. Please report it, with the file. It cannot be silenced, and "
        "makes the exit status 2.",
};

}  // namespace gfxasm::rules
