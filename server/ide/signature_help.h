// The ways to write the instruction, macro call or `hwreg(...)` at the cursor. Like completion, it answers from the
// newest text and the last check.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ide/page.h"
#include "ide/typing/scope.h"

namespace gfxasm {

struct Signature {
  struct Parameter {
    /// In the label.
    TextRange range;
    Text documentation;
  };

  std::string label;
  Text documentation;
  std::vector<Parameter> parameters;
  /// The one at the cursor, if any.
  std::optional<size_t> active_parameter;
};

struct SignatureHelp {
  /// Never empty.
  std::vector<Signature> signatures;
  /// The one that suits what is typed best.
  size_t active = 0;
};

std::optional<SignatureHelp> signature_help(typing::Snapshots snapshots, const Cursor& cursor);

}  // namespace gfxasm
