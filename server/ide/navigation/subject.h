#pragma once

#include "ide/navigation/scope.h"

namespace gfxasm::navigation {

enum class SubjectKind : std::uint8_t {
  Symbol,
  Macro,
  Parameter,
  NumericLabel,
  NumericLabelReference,
  BranchOffset,
  Register,
  Include,
};

/// What the cursor is on.
struct Subject {
  SubjectKind kind = SubjectKind::Symbol;
  /// Without a parameter's backslash, a descriptor's `.kd` or a path's quotes.
  FileRange place;
  /// Of a symbol or a macro. A word that is pasted together has one for each name that it becomes.
  std::vector<std::string> names;
  /// Where a parameter is declared.
  FileRange parameter;

  NameKind name_kind() const { return kind == SubjectKind::Macro ? NameKind::Macro : NameKind::Symbol; }
};

/// In `v[sum+4]`, the subject is the symbol on `sum`, and the register anywhere else.
std::optional<Subject> subject_at(Scope& scope, const Cursor& cursor);

/// The register whose spelling holds or ends at the cursor.
std::optional<FileRange> register_around(Scope& scope, const Cursor& cursor);

}  // namespace gfxasm::navigation
