#pragma once

#include "cli/report.h"

namespace gfxasm::cli {

struct TextStyle {
  bool has_colour = false;
  /// Without them, each diagnostic is one line.
  bool has_excerpts = true;
};

std::string format_as_text(const std::vector<FileReport>& reports, TextStyle style);

}  // namespace gfxasm::cli
