#pragma once

#include "cli/report.h"

namespace gfxasm::cli {

/// Prints to standard error what keeps a file from assembling. What is wrong and still assembles is the business of
/// `lint`.
ExitStatus show_obstacles(FileReport report, const Invocation& invocation);

}  // namespace gfxasm::cli
