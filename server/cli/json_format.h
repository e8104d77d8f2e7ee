#pragma once

#include "cli/report.h"
#include "cli/terminal.h"

namespace gfxasm::cli {

Json json_of_diagnostics(const std::vector<Diagnostic>& diagnostics);

void print_as_json(const std::vector<FileReport>& reports);

}  // namespace gfxasm::cli
