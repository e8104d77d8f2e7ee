// Registers as text spells them, and the physical registers that they stand for.
#pragma once

#include "ide/navigation/name_index.h"
#include "program/expression.h"

namespace gfxasm::navigation {

/// Where `v5`, `s[base:base+3]`, `v1.h`, `vcc_lo` and their kin stand in `range` of `text`.
std::vector<TextRange> registers_spelled_in(std::string_view text, TextRange range);

/// What one such spelling names; none if it needs a symbol, or is no register.
std::optional<Register> register_named(std::string_view spelling);
/// The same, with the values that symbols have at `span`.
std::optional<Register> register_at(Snapshot& snapshot, Span span);
/// The same, in the bank that it has there. None if that is not known.
std::optional<Register> physical_register_at(Snapshot& snapshot, Span span);

/// The register that a use names if it is the base in the brackets, as `sum` is in `v[sum+4]` and `row` is not.
std::optional<Register> alias_used_at(const Program& program, const SymbolUse& use);
/// The register that the symbol names while `definition` is in force, going by its first use as such a base.
std::optional<Register> alias_defined_by(Snapshot& snapshot, Index definition);

}  // namespace gfxasm::navigation
