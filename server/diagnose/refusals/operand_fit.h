// Whether one written operand fits one operand of a form.
#pragma once

#include "diagnose/refusals/fit.h"

namespace gfxasm::refusals {

/// Nothing if it fits, or if that cannot be told.
std::optional<Flaw> flaw_of(const Line& line, const Clause& clause, const isa::Form& form, const isa::Operand& operand,
                            const Part& part);

/// The one modifier that decides the operand's width, as `matrix_a_fmt` does; null if none or several do.
const isa::Modifier* sole_resizer(const isa::Form& form, const isa::Operand& operand);

/// How many registers the operand takes beside the clause's modifiers. Several, if only an experiment can tell.
std::vector<int> register_counts_for(const Line& line, const Clause& clause, const isa::Form& form,
                                     const isa::Operand& operand);

/// How many 32-bit registers the part names; 2 for a special register that has both widths.
std::int64_t registers_in(const Line& line, const Part& part);

int alignment_for(const isa::Operand& operand, RegisterFile file, std::int64_t count);
int last_register(const isa::Target& target, const isa::Operand& operand, RegisterFile file);

/// The integers that the operand can hold, if that is known.
std::optional<isa::ValueRange> range_of(const isa::Operand& operand);

/// True for a number that is no inline constant of any type, and for a symbol whose value comes later.
bool needs_literal(const Part& part);

}  // namespace gfxasm::refusals
