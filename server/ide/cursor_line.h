// What the cursor's line holds, wherever on it the cursor stands.
#pragma once

#include <vector>

#include "ide/probe.h"
#include "ide/snapshot.h"

namespace gfxasm {

/// Without its labels and its comment; empty if the line has none.
TextRange statement_on_line(const Cursor& cursor);

/// Every expansion of the instruction there, or else all that the macro call there gave, in the order assembled.
std::vector<const Instruction*> instructions_on_line(Snapshot& snapshot, const Cursor& cursor);

/// The first of those, or the instruction that was refused or passed over there, with the values of its symbols.
std::optional<ProbeRequest> probe_request_on_line(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
