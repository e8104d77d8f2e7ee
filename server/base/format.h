#pragma once

#include <fmt/core.h>

#include <string>

namespace gfxasm {

std::string formatted_from_list(fmt::string_view pattern, fmt::format_args arguments);

/// `fmt::format`, with {fmt}'s implementation compiled once, in format.cpp, and linked statically.
template <typename... Arguments>
std::string formatted(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return formatted_from_list(pattern, fmt::make_format_args(arguments...));
}

}  // namespace gfxasm
