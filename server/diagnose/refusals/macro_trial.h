#pragma once

#include <string_view>
#include <vector>

#include "diagnose/finding.h"
#include "diagnose/refusals/part.h"

namespace gfxasm::refusals {

/// Assembles a call of one of the program's macros on its own, which a `Trial` cannot.
class MacroTrial {
 public:
  explicit MacroTrial(Inquiry& inquiry);

  /// Sorted, each once.
  const std::vector<std::string_view>& names() const { return names_; }

  /// False if `call` is no macro call, needs more of its surroundings than macros and constants, or comes after so many
  /// others that the time is up. Each takes a run of its own.
  bool assembles(std::string_view call, const Symbols& symbols);

 private:
  Inquiry& inquiry_;
  std::vector<std::string_view> names_;
  int runs_ = 0;
};

}  // namespace gfxasm::refusals
