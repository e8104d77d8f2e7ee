#pragma once

#include "flow/step_filter.h"
#include "flow/waits/footprint.h"
#include "flow/waits/operations.h"

namespace gfxasm::flow::waits {

/// Most of a kernel is runs of arithmetic, which matter to waits only if they touch what is in flight. This tells that
/// of a whole run at once. Share it through `Flow::shared`.
class QuietStretches {
 public:
  explicit QuietStretches(Flow& flow);

  /// The first step from `step` on that is something to the counters or transfers control, or else `end_step`.
  Index next_active(Index step, Index end_step) const { return active_.next(step, end_step); }
  /// The same, or one before it that may touch `in_flight`.
  Index next_touching(const Footprint& in_flight, Index step, Index end_step) const;

 private:
  StepFilter active_;
  /// Each holds the registers of a few consecutive steps that are not active.
  std::vector<Footprint> footprints_;
  std::vector<Index> ends_;
  std::vector<Index> by_step_;
};

}  // namespace gfxasm::flow::waits
