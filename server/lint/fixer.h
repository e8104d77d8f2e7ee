// Applies fixes to text in memory, in rounds, until there are none left. It writes no file.
//
// A fix was tried on its own line, for one target and one includer. So a round takes at most one fix for a line, and
// only a fix that every check which assembles that line asks for. What the round changed is then checked again, and
// fixes that brought a new error are taken back for good.
#pragma once

#include <functional>

#include "lint/check.h"
#include "lint/revision.h"

namespace gfxasm {

/// Calls `job` once for each index below `count`, on any threads, each thread with an assembler of its own.
using JobRunner = std::function<void(size_t count, const std::function<void(size_t, Assembler&)>& job)>;

struct FixRequest {
  /// The files to check. Those that cannot be read are passed over.
  std::vector<std::string> paths;
  /// If not empty, the one file that may be edited. Otherwise `paths` and what they include may.
  std::string only_path;
  /// `Unsafe` allows both kinds.
  FixSafety boldest = FixSafety::Safe;
  const Settings& options;
  Configs& configs;
  const Files& files;
  JobRunner run_jobs;
  std::stop_token stop;
};

struct FixOutcome {
  /// The files that changed.
  std::vector<Revision> revisions;
  size_t applied = 0;
  /// Fixes that were allowed, but bring an error or do not suit every target and includer.
  size_t withheld = 0;
  /// Diagnostics that are left and have only unsafe fixes, if those were not allowed.
  size_t unsafe_left = 0;
};

/// Fails if the fixes never come to an end, or if `stop` is requested.
Result<FixOutcome> fix_files(const FixRequest& request);

/// The diagnostic's first safe fix, or failing that its first, if `boldest` allows. Null if there is none.
const Fix* preferred_fix(const Diagnostic& diagnostic, FixSafety boldest);

}  // namespace gfxasm
