// Checks a file that only works when included, through a file that includes it.
#pragma once

#include "lint/check.h"

namespace gfxasm {

/// As `check_file`, but a fragment is checked through the includer that the settings name, or else through one nearby.
/// Each analysis is then of the includer, names the fragment, and holds only the fragment's diagnostics.
///
/// A fragment is a file with the name of one, or any file that lacks names and is included by another.
std::vector<Analysis> check_as_used(const SourcePtr& file, const CheckContext& context);

/// True if the assembler read the file at that path.
bool is_read_by(const Program& program, const SourceFile& file);

}  // namespace gfxasm
