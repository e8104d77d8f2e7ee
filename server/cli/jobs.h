#pragma once

#include "lint/fixer.h"

namespace gfxasm::cli {

/// Runs jobs on at most `most_threads` threads, each with a worker of its own. 0 means one for each processor.
JobRunner parallel_runner(unsigned most_threads);

}  // namespace gfxasm::cli
