#pragma once

#include "cli/report.h"

namespace gfxasm::cli {

/// "3 files: 1 error, 2 warnings".
std::string summary_of(const std::vector<FileReport>& reports, size_t hidden_by_baseline);

/// A line for each rule that has findings, the most frequent first: "12  warning  undefined-symbol  in 3 files".
std::string summary_by_rule(const std::vector<FileReport>& reports);

}  // namespace gfxasm::cli
