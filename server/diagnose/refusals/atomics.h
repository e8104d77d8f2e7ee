// LLVM takes the return bit on a gfx12 atomic that has no destination, and encodes v0 as one.
#pragma once

#include <algorithm>

#include "diagnose/refusals/fit.h"

namespace gfxasm::refusals {

/// True for an atomic that is written without the `vdst` that its returning form has.
inline bool lacks_destination(const Reading& reading) {
  const auto has_destination = [](const Fit& fit) { return fit.form->find_operand("vdst") != nullptr; };
  return reading.clause.resolved.instruction->mnemonic.find("atomic") != std::string_view::npos &&
         !has_destination(reading.best()) && std::ranges::any_of(reading.fits, has_destination);
}

/// True if these modifiers make an atomic return the old value.
inline bool sets_return_bit(std::string_view modifiers) {
  return modifiers.starts_with("glc") || modifiers.starts_with("sc0") ||
         modifiers.find("_RETURN") != std::string_view::npos;
}

}  // namespace gfxasm::refusals
