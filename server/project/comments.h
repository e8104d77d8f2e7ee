#pragma once

#include <vector>

#include "project/settings.h"

namespace gfxasm {

/// A comment of any form that starts with `gfxasm:`.
struct ControlComment {
  /// The whole comment, with its markers.
  TextRange comment;
  /// What follows `gfxasm:`, trimmed.
  TextRange content;
  /// The code on the comment's line; empty if it stands alone.
  TextRange statement;

  /// True for `ignore[...]`, `off[...]` and `on[...]`, which are about findings and hold no settings.
  bool is_suppression(std::string_view text) const;
};

std::vector<ControlComment> control_comments(std::string_view text);

/// The settings in the file's comments. Each one that is wrong adds to `errors`.
Settings settings_in_comments(const SourcePtr& file, std::vector<Diagnostic>& errors);

}  // namespace gfxasm
