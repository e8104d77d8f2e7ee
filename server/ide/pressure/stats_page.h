#pragma once

#include "ide/page.h"
#include "ide/pressure/kernel_stats.h"

namespace gfxasm {

/// One line, for a code lens.
std::string stats_summary(const KernelStats& stats);

/// With the instruction mix and a plot of pressure.
Page stats_page(Snapshot& snapshot, std::span<const KernelStats> kernels);

}  // namespace gfxasm
