// Which wait belongs to which load, for hover, highlighting and inlay hints.
#pragma once

#include "ide/navigation/references.h"
#include "ide/page.h"

namespace gfxasm {

/// For a wait, what it completes and what stays in flight. For a memory operation, the waits that cover it. Empty for
/// any other instruction.
Page page_on_waits(Snapshot& snapshot, const Instruction& instruction, const SourcePtr& seen_from);

/// With the cursor on the mnemonic of a wait or of a memory operation: that, and its partners in the same file. The
/// operations count as writes and the waits as reads.
std::vector<navigation::Occurrence> wait_partners_at(Snapshot& snapshot, const Cursor& cursor);

/// The registers that become ready at a wait with a count above zero, as "v[4:7] v12". Empty if there are none.
std::string registers_made_ready(Snapshot& snapshot, const Instruction& instruction);

}  // namespace gfxasm
