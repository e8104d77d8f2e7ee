#pragma once

#include "lint/own_assembler/tool.h"
#include "program/trial.h"

namespace gfxasm::own_assembler {

/// The bytes that the tool makes of one instruction, or its reason for making none, under its name.
Result<TrialResult> try_line(Tool& tool, const Trial& trial, const isa::Target& target);

}  // namespace gfxasm::own_assembler
