// `lint --fix` and `lint --diff`.
#pragma once

#include "cli/invocation.h"
#include "project/config_file.h"

namespace gfxasm::cli {

/// True if standard output holds the patch or the fixed text, so that diagnostics must go elsewhere.
bool fixing_takes_output(const Invocation& invocation);

/// Fixes the files or prints the patch. `paths` and `files` are left as the check that follows is to see them, which
/// for standard input means under its name. The status is `Findings` if a patch was printed.
ExitStatus run_fixes(const Invocation& invocation, std::vector<std::string>& paths, Configs& configs, Files& files);

}  // namespace gfxasm::cli
