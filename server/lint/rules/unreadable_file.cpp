#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unreadable_file{
    .id = "unreadable-file",
    .severity = Severity::Error,
    .summary = "A file cannot be read as assembly text.",
    .why =
        "It is missing, is no regular file, may not be read, is too large, or is saved as UTF-16. The message says "
        "which. It cannot be silenced, and makes the exit status 2.",
};

}  // namespace gfxasm::rules
