// What is known of EXEC: where every lane is active, and where lanes may come back.
#pragma once

#include "flow/flow.h"

namespace gfxasm::flow {

class ActiveLanes {
 public:
  explicit ActiveLanes(Flow& flow);

  /// True if, on every path to `step`, EXEC holds each lane that the code has ever had active.
  bool are_all_at(Index step) const { return !may_lack_lanes_[step]; }
  /// True if the known `step` may turn on a lane that was off.
  bool may_grow_at(Index step) const { return grows_by_form_[code_[step].form]; }

 private:
  const Code& code_;
  std::vector<bool> may_lack_lanes_;
  std::vector<bool> grows_by_form_;
};

}  // namespace gfxasm::flow
