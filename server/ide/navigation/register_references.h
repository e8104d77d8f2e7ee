#pragma once

#include "ide/navigation/references.h"

namespace gfxasm::navigation {

/// Whatever touches a register that `spelling` names in any of its expansions, unsorted and with repeats. An implicit
/// access, such as a write of `scc`, is at the mnemonic; the implicit reads of `exec` are left out.
std::vector<Occurrence> references_to_register(Scope& scope, const FileRange& spelling);

}  // namespace gfxasm::navigation
