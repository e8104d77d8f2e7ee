#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/target.h"

namespace gfxasm {

/// The chips that a name suggests.
struct PathHint {
  /// Never empty.
  std::vector<const isa::Chip*> chips;
  /// "the file's name holds 'gfx94x'".
  std::string reason;
};

/// From the file's name, or else from the nearest of its folders that names a chip (`gfx90a`), a family (`gfx9`,
/// `gfx103x`) or an architecture (`rdna3`).
std::optional<PathHint> hint_in_path(const std::string& path);

}  // namespace gfxasm
