// The parameters of macros, `.irp` and `.irpc`. Each is known by the place of its name in the opening line.
#pragma once

#include "ide/navigation/scope.h"

namespace gfxasm::navigation {

/// The parameter that `word` declares or stands for: after a backslash, or bare under `.altmacro`.
std::optional<FileRange> parameter_at(Scope& scope, const FileRange& word);

/// The parameter that would be substituted for `name` if that stood at `place` with no backslash.
std::optional<FileRange> bare_parameter_at(Scope& scope, const FileRange& place, std::string_view name);

/// The parameter that `size` names in the call `load size=4`.
std::optional<FileRange> parameter_of_keyword(Scope& scope, const FileRange& keyword);

/// The parameter itself, then each use without its backslash, then each call that passes it by name.
std::vector<FileRange> mentions_of_parameter(Scope& scope, const FileRange& parameter);

/// Where a macro would define `word` if the call in which it stands, as a whole argument, were expanded. The macro may
/// hand it on to others.
std::optional<FileRange> definition_through_call(Scope& scope, const FileRange& word);

/// A place where `name` would clash with the parameter if that were so called.
std::optional<FileRange> clash_with_parameter(Scope& scope, const FileRange& parameter, std::string_view name);

}  // namespace gfxasm::navigation
