// Where guesses come from: one source file for each kind of mistake.
#pragma once

#include "diagnose/refusals/cause.h"
#include "diagnose/refusals/fit.h"

namespace gfxasm::refusals {

/// Whether to spend time on what only improves the words: near spellings, and what other targets have.
enum class Effort : std::uint8_t { Full, Least };

/// Every guess at why the line was refused. `macros` are the names that a misspelt mnemonic may have meant.
Causes causes_of(const Line& line, const std::vector<std::string_view>& macros, Effort effort);

/// For a mnemonic that the target does not have.
Causes absent_mnemonic(const Line& line, const Clause& clause, const std::vector<std::string_view>& macros,
                       Effort effort);
/// For a mnemonic that takes these operands only on other generations.
void add_changed_mnemonic(const Reading& reading, Causes& causes);

/// For a suffix that names an encoding that the instruction does not have.
Cause absent_encoding(const Line& line, const Clause& clause);
/// For a suffix that is refused though the operands fit its encoding, as some aliases are.
void add_needless_suffix(const Reading& reading, Causes& causes);
/// Blames the suffix for `mismatch`, if another encoding would hold the line.
void add_forced_encoding(const Reading& reading, const Cause& mismatch, Causes& causes);

void add_syntax_causes(const Line& line, Causes& causes);
/// For the names and counts inside `hwreg(...)`, `vmcnt(...)` and their kin.
void add_symbolic_causes(const Reading& reading, Causes& causes);
/// For the constant bus and the limit of one literal.
void add_scalar_causes(const std::vector<Reading>& readings, Causes& causes);
/// For the widths that `dmask` and `dim` ask for.
void add_image_size_causes(const Reading& reading, Causes& causes);
void add_swapped_operands(const Reading& reading, Causes& causes);
/// For modifiers that are each right, but in the wrong order or at odds.
void add_modifier_combinations(const Reading& reading, Causes& causes);

/// For a line that is not a pair of two halves that may stand where they do.
void add_pairing_causes(const Line& line, Causes& causes);
/// For registers that may not be used together: banks of a pair, and overlaps.
void add_register_conflicts(const std::vector<Reading>& readings, Causes& causes);
/// The pair as two instructions, unless the second reads what the first writes.
std::optional<Mend> unpaired(const Line& line);

/// The instruction that differs only in its size, or in being scalar or vector, if the operands suit that one.
std::optional<Mend> sibling_instruction(const Reading& reading);
/// Empty if the modifiers are in the order of `form`, or if it lacks one of them.
Edits reordering(const Clause& clause, const isa::Form& form);
/// Exchanges the first two sources, if their order does not matter.
std::optional<Mend> commuted(const Reading& reading);
/// Copies a scalar source into the destination first, if the instruction does not read that.
std::optional<Mend> moved_through_destination(const Reading& reading, const Fit& fit, const Part& part);

/// These four put one mismatch of `fit` into words.
Cause count_cause(const Reading& reading, const Fit& fit);
Cause operand_cause(const Reading& reading, const Fit& fit, const Mismatch& mismatch);
Cause register_cause(const Reading& reading, const Fit& fit, const Mismatch& mismatch);
Cause modifier_cause(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Effort effort);

/// The mismatch of the nearest other form in which `part` fits: what `part` is at odds with. Null if there is none.
const Mismatch* rival_of(const Reading& reading, const Fit& fit, const Part* part);
/// "with 'offen', ", if the part would fit but for that; otherwise empty.
std::string condition_for(const Reading& reading, const Fit& fit, const Part* part);

}  // namespace gfxasm::refusals
