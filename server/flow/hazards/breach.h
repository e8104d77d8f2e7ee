#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "isa/hazards.h"
#include "program/program.h"

namespace gfxasm::flow::hazards {

/// One row of the tables that one step breaks.
struct Breach {
  const isa::Hazard* hazard = nullptr;
  Index step = 0;
  Index first_step = 0;
  /// `no_index` if the hazard has no `before`.
  Index before_step = no_index;
  /// What the step touches too soon. Its file is `None` if no register matters.
  RegisterAccess access;
  /// What the first step does to the same register. Nothing if it does not touch it.
  std::optional<Access> first_access;
  /// How many of those that are needed are there, on the shortest path.
  int present = 0;
  /// The hazard's, or milder if something between may cover it.
  isa::HazardLevel level = isa::HazardLevel::Warning;

  int missing() const { return hazard->needed - present; }
};

/// The least that cures some breaches of one step.
class Remedy {
 public:
  void add(const Breach& breach) {
    int& count = counts_[static_cast<size_t>(breach.hazard->cure)];
    count = std::max(count, breach.missing());
  }
  void add(const Remedy& other) {
    for (size_t cure = 0; cure < counts_.size(); ++cure) counts_[cure] = std::max(counts_[cure], other.counts_[cure]);
  }
  bool is_only(isa::Cure cure) const { return (*this)[cure] == std::accumulate(counts_.begin(), counts_.end(), 0); }
  /// For `SNop` the wait states, and for `VNop` the instructions. Of the others one is enough, if this is not 0.
  int operator[](isa::Cure cure) const { return counts_[static_cast<size_t>(cure)]; }

 private:
  std::array<int, static_cast<size_t>(isa::Cure::Idle) + 1> counts_{};
};

}  // namespace gfxasm::flow::hazards
