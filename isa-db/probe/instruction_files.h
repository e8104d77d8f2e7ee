#pragma once

#include <vector>

#include "probe/generated_file.h"

namespace gfxasm::probe {

/// Probes every target, and returns instructions.txt, forms.txt and modifiers.txt.
std::vector<GeneratedFile> instruction_files();

}  // namespace gfxasm::probe
