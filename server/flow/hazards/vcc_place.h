#pragma once

#include "program/program.h"

namespace gfxasm::flow::hazards {

/// The first of the two SGPRs that hold a gfx9 kernel's VCC; -1 if its descriptor does not tell.
int vcc_sgpr_of(const Program& program, const KernelDescriptor& descriptor);

}  // namespace gfxasm::flow::hazards
