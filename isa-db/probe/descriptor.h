#pragma once

#include "probe/assembler.h"
#include "probe/generated_file.h"

namespace gfxasm::probe {

/// Adds the rows of descriptor.txt for one target: the `.amdhsa_*` fields of a kernel descriptor.
void probe_descriptor(Assembler& assembler, RowCollector& rows);

}  // namespace gfxasm::probe
