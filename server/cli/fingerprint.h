#pragma once

#include <string>

#include "base/diagnostic.h"

namespace gfxasm::cli {

/// What tells one finding from another while lines move, comments change, code is formatted and messages are reworded.
/// Twins, which are one mistake in two like statements of a file, have the same.
struct Fingerprint {
  std::string path;
  std::string rule;
  /// The statement, and the part of it that is marked. Both are UTF-8, and are empty for a finding about a whole file.
  std::string code;
  std::string marked;

  /// Equal for two that differ only in blanks.
  std::string key() const;
};

/// Its path starts from `folder`.
Fingerprint fingerprint_of(const Diagnostic& diagnostic, const std::string& folder);

}  // namespace gfxasm::cli
