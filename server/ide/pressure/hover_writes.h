#pragma once

#include "ide/hover.h"

namespace gfxasm {

/// On a VGPR, AGPR or SGPR that an instruction reads: the writes whose values it may find there.
std::optional<Hover> hover_writes(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
