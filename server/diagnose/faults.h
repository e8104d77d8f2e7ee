#pragma once

#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// Whether the main file is all there is to know.
enum class Context : std::uint8_t {
  Complete,
  /// It is meant to be included, so a name that it lacks may be defined by the file that includes it.
  Fragment,
};

/// The cause of each of the program's faults, without those that only follow from an earlier one.
std::vector<Finding> explain_faults(Inquiry& inquiry, Context context);

}  // namespace gfxasm
