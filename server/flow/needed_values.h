// One backward step of liveness: which values an instruction ends, and which it needs.
//
// A vector write changes only the lanes that are active. So it ends the old value's life only if every lane is active,
// or if all who read the register later do so before any lane comes back.
#pragma once

#include "flow/active_lanes.h"
#include "flow/register_set.h"

namespace gfxasm::flow {

struct NeededValues {
  RegisterSet in_active_lanes;
  RegisterSet in_any_lane;

  RegisterSet all() const;
  bool overlaps(Register registers) const {
    return in_active_lanes.overlaps(registers) || in_any_lane.overlaps(registers);
  }
  /// True if that added something.
  bool unite(const NeededValues& other);
};

class ValueEffects {
 public:
  explicit ValueEffects(Flow& flow);

  /// Turns what is needed after the known `step` into what must pass through it.
  void undo_writes(NeededValues& needed, Index step) const;
  /// Adds `registers`, which `step` reads.
  void add_read(NeededValues& needed, Index step, Register registers) const;

 private:
  struct OfForm {
    /// The half of its destination that a 16-bit result takes.
    RegisterHalf written_half = RegisterHalf::Whole;
    /// True if some bits of a vector destination may stay, and we do not know which.
    bool keeps_bits = false;
    bool reads_other_lanes = false;
  };

  static OfForm effects_of(const Program& program, const Form& form);

  Flow& flow_;
  const Code& code_;
  const ActiveLanes& lanes_;
  std::vector<OfForm> by_form_;
};

}  // namespace gfxasm::flow
