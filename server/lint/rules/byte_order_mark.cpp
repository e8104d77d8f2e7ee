#include "lint/rule.h"

namespace gfxasm::rules {

extern const Rule byte_order_mark{
    .id = "byte-order-mark",
    .severity = Severity::Info,
    .summary = "The file starts with the byte order mark of UTF-8.",
    .why = "gfxasm reads past it, but `llvm-mc` and `clang` refuse the file. Save it as UTF-8 without the mark.",
};

}  // namespace gfxasm::rules
