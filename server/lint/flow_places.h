// Where in the source a finding about a step goes.
#pragma once

#include "diagnose/blame.h"
#include "diagnose/finding.h"
#include "flow/code.h"

namespace gfxasm {

/// The operand that names `access`, or all of the statement if none does.
Span place_of_access(const flow::Code& code, Index step, const RegisterAccess& access);

/// The mnemonic, or all of the statement if the step is written as data.
Span place_of_mnemonic(const flow::Code& code, Index step);

/// The same for every expansion of one written statement.
PlaceKey written_start(Origins& origins, Span statement);

/// An `info` that an analysis of `subject` gave up at `step`; nothing if that is `no_index`.
std::vector<Finding> notice_of_too_many_paths(const flow::Code& code, Index step, std::string_view subject);

}  // namespace gfxasm
