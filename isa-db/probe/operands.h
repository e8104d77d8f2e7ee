#pragma once

#include <string>
#include <vector>

#include "probe/examples.h"

namespace gfxasm::probe {

/// An `operand` row for each operand of the example, found by trying other things in its place.
std::vector<std::string> probe_operands(Assembler& assembler, const Example& example);

/// The example as it is shown to users, with names in the place of bare numbers where the operand has them.
Line readable_line(Assembler& assembler, const Example& example);

}  // namespace gfxasm::probe
