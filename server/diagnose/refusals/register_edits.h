// Edits to a register operand that keep the aliases in it.
#pragma once

#include "diagnose/refusals/cause.h"
#include "diagnose/refusals/fit.h"

namespace gfxasm::refusals {

/// Makes the part name `count` registers from the same first one.
Mend resized(const Line& line, const Part& part, std::int64_t count);

/// Moves the part's registers by `distance`.
Mend shifted(const Line& line, const Part& part, std::int64_t distance);

/// Puts the part in another file, with the same numbers.
Mend refiled(const Line& line, const Part& part, RegisterFile file);

/// Offers the values of `resizer` that suit the registers as they are.
void mend_resizer(const Reading& reading, const Fit& fit, const isa::Modifier& resizer, const Part& part, Cause& cause);

/// Texts that the operand takes, to stand in an experiment where the user's own does not fit or is missing.
std::vector<std::string> stand_ins(const Reading& reading, const Fit& fit, const isa::Operand& operand);

}  // namespace gfxasm::refusals
