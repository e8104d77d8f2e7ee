// Which registers hold a value that is still to be read.
#pragma once

#include "flow/flow.h"
#include "flow/register_set.h"

namespace gfxasm::flow {

struct StepPressure {
  Index step = 0;
  /// Just before it runs; of each file, the most on any path.
  RegisterCounts live;
};

/// Counts the values that code in the program reads. What a caller or an unknown callee reads is left out.
class Pressure {
 public:
  explicit Pressure(Flow& flow);

  /// For each known step that a unit of `Flow::graph()` reaches, in order. Only a main unit has any.
  std::span<const StepPressure> along(Index unit) const { return by_unit_[unit]; }
  /// Over all the units; nothing if none reaches it.
  std::optional<RegisterCounts> before(Index step) const { return by_step_[step]; }

 private:
  std::vector<std::vector<StepPressure>> by_unit_;
  std::vector<std::optional<RegisterCounts>> by_step_;
};

/// What code put before any of `steps` must not overwrite. Whatever we cannot see is taken to read every register, and
/// a load keeps its destination until that is next used.
RegisterSet occupied_before(Flow& flow, std::span<const Index> steps);

/// True if some instruction reads a part of what `step` writes to `registers`.
bool is_read_after(Flow& flow, Index step, Register registers);

}  // namespace gfxasm::flow
