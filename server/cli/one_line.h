// What the commands share that work on one instruction, and on no file.
#pragma once

#include "cli/terminal.h"
#include "ide/encoded_instruction.h"

namespace gfxasm::cli {

/// The options, and unless they name a target, the gfxasm.toml of the working folder.
Result<Settings> chosen_settings(const Invocation& invocation);

/// The targets of those settings. There may be none.
Result<std::vector<isa::Target>> chosen_targets(const Invocation& invocation);

/// These two fail if several are chosen.
Result<std::optional<isa::Target>> target_if_any(const Invocation& invocation);
Result<isa::Target> sole_target(const Invocation& invocation);

/// As `encode` and `decode` print it.
Json json_of(const EncodedInstruction& instruction);
std::string text_of(const EncodedInstruction& instruction);

}  // namespace gfxasm::cli
