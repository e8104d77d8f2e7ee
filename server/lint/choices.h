// What was chosen for a file, and why. `doctor` and the editors' status both show it.
#pragma once

#include <string>
#include <vector>

#include "lint/check.h"

namespace gfxasm {

struct Choice {
  /// "target", "wave", "xnack", "sramecc", "stepping", "true16", "cumode", "code-object-version", "define", "include"
  /// or "includer". There is one "define" for each symbol, and one "include" for each folder.
  std::string setting;
  /// As the user would write it: "gfx90a:xnack-", "64", "off", "TILE=4", a path.
  std::string value;
  SettingSource source = SettingSource::Default;
  /// Without a file if it is written nowhere.
  FileRange place;
  bool is_guess = false;
  /// In plain words, with no full stop: "the name of the folder is 'gfx90a'". Never empty.
  std::string reason;
};

/// The target and the wave size come first, unless the analysis has no target. Of the other settings, those are left
/// out that nothing has set, or that mean nothing on this target.
std::vector<Choice> choices_of(const Analysis& analysis);

}  // namespace gfxasm
