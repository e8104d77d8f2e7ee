#pragma once

#include "lint/check.h"

namespace gfxasm {

AssemblyOptions assembly_options_for(const isa::Target& target, const Settings& settings);

/// Assembles the analysis's file for its target.
///
/// Directives were read without running the file, so a target or wave size that came from them is only likely. If the
/// file has errors under it, and runs another `.amdgcn_target` or is clean in the default wave size, that is taken.
Result<Program> assemble_as_set(const Analysis& analysis, const CheckContext& context);

}  // namespace gfxasm
