#pragma once

#include <span>
#include <string_view>

namespace gfxasm {

/// Every key that gfxasm.toml takes, at the top level or in an override.
std::span<const std::string_view> known_config_keys();

}  // namespace gfxasm
