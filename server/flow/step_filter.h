#pragma once

#include <algorithm>

#include "flow/code.h"

namespace gfxasm::flow {

/// The steps that matter to an analysis, so that it can pass over the rest. Those that are not known always do.
class StepFilter {
 public:
  StepFilter() = default;

  /// `matters` is asked once about each known step.
  template <typename Matters>
  StepFilter(const Code& code, Matters&& matters) : next_(code.size() + 1, code.size()) {
    for (Index step = code.size(); step-- > 0;)
      next_[step] = !code[step].is_known() || matters(step) ? step : next_[step + 1];
  }

  /// The first from `step` on, or `end_step` if that comes sooner.
  Index next(Index step, Index end_step) const { return std::min(next_[step], end_step); }

 private:
  std::vector<Index> next_;
};

}  // namespace gfxasm::flow
