#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule unclosed_block{
    .id = "unclosed-block",
    .severity = Severity::Error,
    .summary = "A macro, repetition, conditional or metadata block is opened and never closed.",
    .why =
        "The assembler takes everything up to the end of the file for the block's body, so none of it becomes code. "
        "The diagnostic is on the line that opens the block.",
    .example = {.bad = ".macro clear reg\n  v_mov_b32 \\reg, 0\n\nclear v0\n",
                .good = ".macro clear reg\n  v_mov_b32 \\reg, 0\n.endm\n\nclear v0\n"},
};

}  // namespace gfxasm::rules
