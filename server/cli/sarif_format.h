#pragma once

#include "cli/report.h"

namespace gfxasm::cli {

/// Prints a SARIF 2.1.0 log. `failure` says why the run as a whole checked less than was asked, if it did.
void print_as_sarif(const std::vector<FileReport>& reports, const std::optional<Error>& failure);

}  // namespace gfxasm::cli
