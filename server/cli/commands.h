#pragma once

#include "cli/invocation.h"

namespace gfxasm::cli {

ExitStatus run_lint(const Invocation& invocation);
ExitStatus run_assemble(const Invocation& invocation);
ExitStatus run_encode(const Invocation& invocation);
ExitStatus run_decode(const Invocation& invocation);
ExitStatus run_probe(const Invocation& invocation);
ExitStatus run_explain(const Invocation& invocation);
ExitStatus run_isa(const Invocation& invocation);
ExitStatus run_expand(const Invocation& invocation);
ExitStatus run_stats(const Invocation& invocation);
ExitStatus run_fmt(const Invocation& invocation);
ExitStatus run_doctor(const Invocation& invocation);
ExitStatus run_targets(const Invocation& invocation);

}  // namespace gfxasm::cli
