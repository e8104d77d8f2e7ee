#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "cli/invocation.h"

namespace gfxasm::cli {

using Json = nlohmann::ordered_json;

void print(std::string_view text);
void print_error(std::string_view text);
void print_json(const Json& value);

/// Prints "gfxasm: error: " and the message to standard error.
ExitStatus fail(std::string_view message, ExitStatus status = ExitStatus::Unchecked);

/// `status`, unless some output could not be written.
ExitStatus finish_output(ExitStatus status);

/// True for a terminal that understands escape sequences.
bool is_capable_terminal(int descriptor);

bool wants_colour(Colour choice, int descriptor);

}  // namespace gfxasm::cli
