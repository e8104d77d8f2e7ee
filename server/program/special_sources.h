// The `Special` registers that can be told apart, numbered as they are encoded. All the others have the number 0.
#pragma once

#include "program/register.h"

namespace gfxasm {

constexpr Register vccz_source{.file = RegisterFile::Special, .first = 251, .count = 1};
constexpr Register execz_source{.file = RegisterFile::Special, .first = 252, .count = 1};
constexpr Register lds_direct_source{.file = RegisterFile::Special, .first = 254, .count = 1};

}  // namespace gfxasm
