#pragma once

#include "ide/navigation/subject.h"

namespace gfxasm::navigation {

/// Where to go from the cursor, the best place first. A redefined symbol leads to each assignment that is in force at
/// that line. One that a macro sets leads to the call that named it, and then to the assignment. A kernel's label, its
/// descriptor and its metadata each lead to the other two.
std::vector<FileRange> definitions_at(Scope& scope, const Cursor& cursor);

/// The definitions that a symbol or a macro sees at its place, or makes there, in `Program::definitions` or
/// `Program::macros`. For a use that comes before any definition, the first one.
std::vector<Index> definitions_seen(Scope& scope, const Subject& subject);

/// The places of those, or else the definitions that syntax alone can find.
std::vector<FileRange> definitions_of_name(Scope& scope, const Subject& subject);

}  // namespace gfxasm::navigation
