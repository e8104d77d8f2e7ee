// Between JSON values and their text.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "base/result.h"

namespace gfxasm::lsp {

using Json = nlohmann::json;

/// Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);

/// Reads a message's body. What is not Unicode is replaced by text that is as many columns long, so that an edit is not
/// lost for it, and what is nested deeper than in any real message becomes 0.
Result<Json> parse_message(std::string body);

}  // namespace gfxasm::lsp
