// Writes a choice of target into gfxasm.toml, and leaves the rest of its text as it is.
#pragma once

#include "project/config_file.h"

namespace gfxasm {

bool has_steppings(const isa::Chip& chip);

/// "a0".
std::string_view name_of(Stepping stepping);

/// As `Target::id`, but "gfx940" where that was asked for and gfx942 stands for it.
std::string id_as_asked(const isa::Target& target);

struct TargetChoice {
  /// With their wave sizes. Never empty.
  std::vector<isa::Target> targets;
  /// It counts only for chips that have steppings.
  Stepping stepping = Stepping::B0;

  bool operator==(const TargetChoice&) const = default;
};

enum class SaveScope : std::uint8_t { File, Project };

/// `config` changed so that it gives `choice` for the file at `path`: in an override of that file's own, or at the top
/// level, and then in an override too if another would hide that. Fails if `config` has a mistake.
Result<SourcePtr> with_choice_saved(const SourcePtr& config, const std::string& path, const TargetChoice& choice,
                                    SaveScope scope);

}  // namespace gfxasm
