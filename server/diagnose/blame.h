#pragma once

#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// A place in a file, fit to be a key.
using PlaceKey = std::pair<const SourceFile*, TextRange>;

inline PlaceKey key_of(const FileRange& place) {
  return {place.file.get(), place.range};
}

struct Verdict {
  FileRange place;
  /// The text at `place`, in the expansion through which the finding came.
  Span span;
  /// True if the fault lies with a call, and not with the line that the assembler met.
  bool is_in_call = false;
};

/// Decides for each finding whether the macro or its caller is at fault. The evidence is whether the line works for
/// other callers, and failing that, whether it would work with a harmless number in place of the argument.
std::vector<Verdict> assign_blame(Inquiry& inquiry, const std::vector<Finding>& findings);

}  // namespace gfxasm
