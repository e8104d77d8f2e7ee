#pragma once

#include <vector>

#include "diagnose/finding.h"
#include "program/assembly_order.h"
#include "program/trial.h"

namespace gfxasm {

/// A fix that puts `text` in `place`, with the title "write '...'".
SpanFix rewriting(Span place, std::string text);

/// `statement` with `edits` made, which must lie inside it, and with the values that its names have there.
Trial trial_of(Inquiry& inquiry, SymbolIndex& symbols, Span statement, std::vector<SpanEdit> edits);

/// Drops each fix that was not seen to assemble. An edited instruction is tried alone. Any other fix is tried on the
/// whole program, which must then have fewer errors and no new one; since that is slow, a large program gets few such
/// fixes. Fixes of metadata rest on the schema, and are kept.
void keep_fixes_that_assemble(Inquiry& inquiry, std::vector<Finding>& findings);

}  // namespace gfxasm
