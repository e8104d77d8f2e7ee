#pragma once

#include "project/settings.h"

namespace gfxasm {

/// The value of `Settings::wave_size` that leaves each chip its default, as clang's `-mno-wavefrontsize64` does.
constexpr int own_wave_size = 0;

/// `target` with the wave size that the settings ask for, if any. Fails if the chip cannot run that size.
inline Result<isa::Target> with_wave_size_of(const isa::Target& target, const Settings& settings) {
  if (!settings.wave_size || settings.wave_size->value == own_wave_size) return target;
  return isa::with_wave_size(target, settings.wave_size->value);
}

}  // namespace gfxasm
