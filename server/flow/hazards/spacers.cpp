#include "flow/hazards/spacers.h"

#include <algorithm>

#include "flow/hazards/tracker.h"

namespace gfxasm::flow::hazards {

void remove_spacers(Flow& flow, std::vector<Index>& steps) {
  if (steps.empty()) return;
  constexpr Index reach = Tracker::longest_hazard;
  const Code& code = flow.code();
  const Table table(flow.program(), isa::hazards_on({flow.program().target}));
  Tracker tracker(flow, table, Nops::Count);
  Tracker::State state;
  Index step = 0;
  for (const Index candidate : steps) {
    if (candidate > step + reach) state = {};
    step = std::max(step, candidate - std::min(candidate, reach));
    for (; step < std::min(candidate + reach + 1, code.size()); ++step) {
      if (!code[step].is_known()) {
        Tracker::forget(state);
      } else if (!std::ranges::binary_search(steps, step)) {
        tracker.apply(state, step);
      }
    }
  }
  std::vector<bool> is_spanned(code.size());
  for (const Breach& breach : tracker.take_breaches())
    std::fill(is_spanned.begin() + breach.first_step, is_spanned.begin() + breach.step, true);
  std::erase_if(steps, [&](Index each) { return is_spanned[each]; });
}

}  // namespace gfxasm::flow::hazards
