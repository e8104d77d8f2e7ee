#pragma once

#include <string>
#include <string_view>

namespace gfxasm {

/// LLVM's message in the form of ours: no capital, no full stop, and other words where its own are obscure.
std::string in_plain_words(std::string_view message);

}  // namespace gfxasm
