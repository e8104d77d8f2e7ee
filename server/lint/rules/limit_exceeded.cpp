#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule limit_exceeded{
    .id = "limit-exceeded",
    .severity = Severity::Error,
    .summary = "The file grows past one of the limits that keep a check short.",
    .why =
        "The usual cause is a file that includes itself, or a repetition or padding whose count is far larger than was "
        "meant. The message names the limit. It cannot be silenced, and makes the exit status 2.",
    .example = {.bad = ".space 0x40000000\n", .good = ".space 0x400\n"},
};

}  // namespace gfxasm::rules
