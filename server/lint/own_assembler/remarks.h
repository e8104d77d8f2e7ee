#pragma once

#include "lint/own_assembler/staging.h"

namespace gfxasm::own_assembler {

/// The errors and warnings about the source in what clang or llvm-mc printed. What they say of their own command line
/// or of a crash is left out.
std::vector<Remark> read_remarks(std::string_view output, const Staging& staging);

}  // namespace gfxasm::own_assembler
