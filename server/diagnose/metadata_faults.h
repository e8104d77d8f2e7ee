// Holds `.amdgpu_metadata` blocks to the schema, of which LLVM says only that they break it.
#pragma once

#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// One finding for each key that is missing, misspelt, repeated or wrong in the block that `opening` starts. Each fix
/// puts in what the schema asks for.
std::vector<Finding> explain_metadata_content(const Program& program, Span opening);

/// The optional keys that are misspelt, in all blocks. LLVM passes them on, and the runtime ignores them.
std::vector<Finding> find_misspelt_optional_keys(const Program& program);

}  // namespace gfxasm
