#pragma once

#include <stop_token>

#include "lint/check.h"

namespace gfxasm {

constexpr std::string_view external_assembler_rule = "external-assembler";

/// What `program`, the user's own assembler, says of the analysis's file and the analysis does not say already, each
/// under the program's name; or else one notice that it could not check. Nothing if the analysis has no program.
/// It touches only what never changes, so any thread may call it.
std::vector<Diagnostic> second_opinion(const Analysis& analysis, const std::string& program, Purpose purpose,
                                       std::stop_token stop);

/// For `lint`, adds that to each analysis if the options name an assembler. An editor asks only on saving, by itself.
std::vector<Analysis> with_second_opinions(std::vector<Analysis> analyses, const CheckContext& context);

}  // namespace gfxasm
