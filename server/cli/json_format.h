#pragma once

#include "cli/report.h"

namespace gfxasm::cli {

void print_as_json(const std::vector<FileReport>& reports);

}  // namespace gfxasm::cli
