// Works out integer expressions as LLVM's assembler does: `1+2<<3` is 17, a true comparison is -1, `>>` shifts zeros
// in, and everything wraps at 64 bits.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "program/lookup.h"

namespace gfxasm {

/// The value of the symbol whose name stands at that range of the expression's text.
using SymbolValues = std::function<std::optional<std::int64_t>(TextRange name)>;

/// The value of all of `text`. There is none if it is not one integer expression, needs a symbol that has no number,
/// divides by zero, shifts by a count outside 0 to 63, or is nested very deeply.
std::optional<std::int64_t> evaluate(std::string_view text, const SymbolValues& values = {});

/// The same, with the values that the symbols had when the assembler read `span`.
std::optional<std::int64_t> evaluate(const Program& program, UseIndex& uses, Span span);

}  // namespace gfxasm
