// The cures of hazards as each target spells them, and the edits that put them into the source.
#pragma once

#include <map>

#include "diagnose/blame.h"
#include "flow/hazards/gaps.h"

namespace gfxasm {

/// The one instruction that is `cure`. Empty for those whose text depends on more: `SNop` and `VMov`.
std::string spelled_cure(isa::Cure cure, isa::Generation generation);

/// Makes the fixes for all the gaps of a program.
class GapFixer {
 public:
  GapFixer(Inquiry& inquiry, flow::Flow& flow, std::span<const flow::hazards::Gap> gaps);

  /// The best first. Each is enough on its own.
  std::vector<SpanFix> fixes_for(const flow::hazards::Gap& gap);

 private:
  enum class Raising : std::uint8_t { Allowed, Forbidden };

  /// The steps that one written statement gives, and what cures them all.
  struct Copies {
    std::vector<Index> steps;
    flow::hazards::Remedy remedy;
    size_t gap_count = 0;
    /// Once they have been asked for: the fix of each step, or none if one of them has none.
    std::optional<std::map<Index, SpanFix>> fixes;
  };

  std::optional<SpanFix> fix_at(Index step, const flow::hazards::Remedy& remedy, Raising raise);
  std::map<Index, SpanFix> same_fix_of_each(const Copies& copies, Raising raise);
  std::optional<SpanFix> raising(Index step, int wait_states);
  std::optional<SpanFix> insertion(Span statement, Index step, const flow::hazards::Remedy& remedy);
  std::optional<SpanFix> fix_before_call(const flow::hazards::Gap& gap);
  std::optional<SpanFix> fix_in_copies(Index step, Copies& copies);
  std::optional<std::string> harmless_move(Index step);

  Inquiry& inquiry_;
  flow::Flow& flow_;
  const flow::Code& code_;
  std::vector<bool> is_jumped_to_;
  std::map<PlaceKey, Copies> copies_;
};

}  // namespace gfxasm
