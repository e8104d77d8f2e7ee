// Assembles a file for one target, and fills in what the settings leave open and the code shows.
#pragma once

#include "diagnose/finding.h"
#include "lint/build_parameters.h"
#include "lint/check.h"

namespace gfxasm {

struct Attempt {
  /// With its program, and with what was filled in among its settings. It has no findings yet.
  Analysis analysis;
  /// Those that no setting defines. The analysis's settings hold the values that were tried.
  std::vector<BuildParameter> parameters;
  /// True if those values may have caused mistakes, so that only lines which they cannot reach are judged.
  bool is_partial = false;
  /// How many statements the assembler refused.
  size_t refusal_count = 0;
  /// True if the assembler ran into a limit or a deadline, which makes another run as slow.
  bool is_exhausting = false;
};

/// Tries values for missing symbols, `xnack-` if a descriptor needs it, and wave64 if several lines need it. It tries
/// none of that for an object. `expected` are parameters that an attempt for another target found, which saves runs.
Attempt make_attempt(Analysis analysis, const CheckContext& context, std::vector<BuildParameter> expected = {});

/// Removes what a partial attempt cannot vouch for.
void drop_doubtful(const Attempt& attempt, Inquiry& inquiry, std::vector<Finding>& findings);

}  // namespace gfxasm
