#pragma once

#include "probe/assembler.h"
#include "probe/generated_file.h"

namespace gfxasm::probe {

/// Adds the rows of symbols.txt for one target: the names inside operands, such as those of `hwreg` and `sendmsg`.
void probe_symbols(Assembler& assembler, RowCollector& rows);

}  // namespace gfxasm::probe
