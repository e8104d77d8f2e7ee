#pragma once

#include "base/rewriting.h"
#include "lint/check.h"
#include "project/config_edit.h"

namespace gfxasm {

/// What a file was checked for. Nothing if it has no target.
std::optional<TargetChoice> choice_in(const std::vector<Analysis>& analyses);

/// "gfx1250 wave32 a0".
std::string text_of(const TargetChoice& choice);

struct SaveRequest {
  SourcePtr file;
  TargetChoice choice;
  SaveScope scope = SaveScope::File;
  /// Where to make a gfxasm.toml if the file has none.
  std::string folder;
};

/// The file's gfxasm.toml without and with the choice. Nothing is written. Fails unless a check of the file with the
/// new settings is one for that choice.
Result<Rewrite> settings_with_choice(const SaveRequest& request, const CheckContext& context);

}  // namespace gfxasm
