#pragma once

#include "cli/report.h"

namespace gfxasm::cli {

/// One workflow command for each finding, which GitHub Actions turns into an annotation.
std::string format_for_github(const std::vector<FileReport>& reports);

}  // namespace gfxasm::cli
