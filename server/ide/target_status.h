// What an editor's status item shows of a document's target, and what a click on it changes.
#pragma once

#include <map>

#include "ide/page.h"
#include "lint/choices.h"
#include "project/config_edit.h"

namespace gfxasm {

struct TargetStatus {
  /// "gfx942 wave64".
  std::string text;
  bool is_guess = false;
  /// For the target, the wave size and any stepping.
  std::vector<Choice> reasons;
  Page page;
};

/// `analysis` is the first of the document's `target_count`, and `chosen` is what the user chose for it alone.
TargetStatus target_status(const Analysis& analysis, size_t target_count, const Settings& chosen);

/// `chosen` with new values for some of `target`, `wave` and `stepping`; "auto" leaves one open. `present` is the
/// document's last check.
Result<Settings> choose_target(Settings chosen, const std::map<std::string, std::string>& changes,
                               const Analysis& present);

}  // namespace gfxasm
