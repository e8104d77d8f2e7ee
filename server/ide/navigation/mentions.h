#pragma once

#include "ide/navigation/scope.h"

namespace gfxasm::navigation {

/// Each place where the name stands, once, by file and position: where the assembler read it, and where syntax says
/// that it would. A place that defines the name in any expansion is a definition. With `only`, just that file's.
std::vector<Mention> mentions_of(Scope& scope, NameKind kind, std::string_view name, const SourcePtr& only = nullptr);

/// The name in each `.macro` that spells it, whether it was carried out or not.
std::vector<FileRange> macro_definitions(Scope& scope, std::string_view name);

/// What syntax alone makes of `name`: none if it is no name of that kind there.
std::optional<Role> written_role(Scope& scope, NameKind kind, const FileRange& name);

}  // namespace gfxasm::navigation
