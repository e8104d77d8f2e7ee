// Waits as each target spells them, and the edits that put them into the source.
#pragma once

#include <map>

#include "diagnose/blame.h"
#include "diagnose/finding.h"
#include "flow/waits/operations.h"

namespace gfxasm {

/// The fewest instructions that wait for `counts`.
std::vector<std::string> spelled_waits(const isa::Chip& chip, const flow::waits::Counts& counts);

/// The same for a message: "'s_wait_kmcnt 0' and 's_wait_dscnt 1'".
std::string quoted_waits(const isa::Chip& chip, const flow::waits::Counts& counts);

/// Gives the counters in `changes` those counts in the written wait at `step`. None if it lacks a field for one.
std::vector<SpanEdit> recounting(flow::Flow& flow, Index step, const flow::waits::Counts& changes);

/// Makes the fixes for all the waits that a program lacks.
class WaitFixer {
 public:
  /// `wanted` has the wait that is missing before each step.
  WaitFixer(Inquiry& inquiry, flow::Flow& flow, std::map<Index, flow::waits::Counts> wanted);

  /// The best first. Each is enough on its own.
  std::vector<SpanFix> fixes_for(Index step);

  struct WeakWait {
    Index step = 0;
    flow::waits::Counts enough;
  };

  /// A wait that every path to `step` has just passed, and that would do with lower counts.
  std::optional<WeakWait> weak_wait_before(Index step) const;

 private:
  /// The steps that one written statement gives.
  struct Copies {
    std::vector<Index> steps;
    flow::waits::Counts counts;
    bool all_want = true;
    bool can_grow = true;
    bool has_fix = false;
  };

  std::optional<SpanFix> tightening(Index step);
  std::optional<SpanFix> insertion_before_call(Index step);
  std::optional<SpanFix> insertion_in_copies(Index step, Copies& copies);
  SpanFix insertion(Span statement, const flow::waits::Counts& counts, std::string_view where = {}) const;
  Copies& copies_of(Index step);
  bool may_insert_before(Index step);
  bool move_up(Index step, flow::waits::Counts& counts) const;

  Inquiry& inquiry_;
  flow::Flow& flow_;
  const flow::Code& code_;
  const flow::waits::Operations& operations_;
  std::map<Index, flow::waits::Counts> wanted_;
  /// The same, with those inside a clause moved in front of it.
  std::map<Index, flow::waits::Counts> insertions_;
  std::vector<bool> starts_node_;
  std::map<PlaceKey, Copies> copies_;
};

}  // namespace gfxasm
