#pragma once

#include "probe/assembler.h"
#include "probe/generated_file.h"

namespace gfxasm::probe {

/// Adds the rows of registers.txt for one target: the special registers, and the size of each register file.
void probe_registers(Assembler& assembler, RowCollector& rows);

}  // namespace gfxasm::probe
