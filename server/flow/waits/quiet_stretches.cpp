#include "flow/waits/quiet_stretches.h"

namespace gfxasm::flow::waits {

QuietStretches::QuietStretches(Flow& flow) : by_step_(flow.code().size(), no_index) {
  constexpr Index most_steps = 32;
  const Code& code = flow.code();
  const Operations& operations = flow.shared<Operations>();
  active_ = StepFilter(code, [&](Index step) {
    return !operations.is_inert(step) || code[step].transfer != Transfer::None || flow.has_unknown_registers(step);
  });
  for (Index step = 0; step < code.size();) {
    const Index end = active_.next(step, std::min(step + most_steps, code.size()));
    if (end == step) {
      ++step;
      continue;
    }
    Footprint& footprint = footprints_.emplace_back();
    for (; step < end; ++step) {
      by_step_[step] = ends_.size();
      for (const RegisterAccess& access : flow.accesses(step)) footprint.add(access.registers);
    }
    ends_.push_back(end);
  }
}

Index QuietStretches::next_touching(const Footprint& in_flight, Index step, Index end_step) const {
  while (step < end_step && by_step_[step] != no_index && !in_flight.may_meet(footprints_[by_step_[step]]))
    step = ends_[by_step_[step]];
  return std::min(step, end_step);
}

}  // namespace gfxasm::flow::waits
