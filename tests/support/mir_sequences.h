// llc 22 as the oracle for hazards: what it puts into the sequences of tests/oracle/hazard_pieces.txt.
#pragma once

#include <string>
#include <vector>

#include "isa/target.h"

namespace gfxasm::test {

struct MirSequence {
  /// As assembly, with nothing added.
  std::vector<std::string> lines;
  /// What llc adds just before the last line.
  std::vector<std::string> padding;
};

struct MirBatch {
  isa::Target target;
  std::vector<MirSequence> sequences;
};

/// One for each target and mode. They are made once in a run of the tests. Throws if llc fails.
const std::vector<MirBatch>& mir_batches();

}  // namespace gfxasm::test
