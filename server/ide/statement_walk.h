// Lists the statements of a buffer with what the assembler did about each. The program records only their effects.
#pragma once

#include <set>
#include <vector>

#include "program/program.h"

namespace gfxasm {

enum class Outcome : std::uint8_t {
  /// An instruction, an assignment, or a directive that makes no text.
  Code,
  /// With its colon. What follows it on the line is a statement of its own.
  Label,
  /// One whole line of metadata, with its indentation.
  Yaml,
  /// A macro call, a repetition or an include, which made `child`.
  Call,
  /// Its whole effect shows in other statements, as that of `.macro` or `.altmacro` does.
  Control,
  /// A conditional passed over it.
  Skipped,
  /// It ends the innermost expansion, as `.exitm` does.
  Exit,
  /// `.end`.
  End,
};

struct WalkedStatement {
  Outcome outcome = Outcome::Code;
  Span span;
  Index child = no_index;
};

class StatementWalk {
 public:
  /// The program must outlive it.
  explicit StatementWalk(const Program& program);

  /// In order, up to an `Exit` or an `End`. It leaves out comments, the directives of conditionals, and the bodies of
  /// macros and repetitions, which are read in their own buffers.
  std::vector<WalkedStatement> statements_of(Index buffer) const;

 private:
  class Reader;

  const Program& program_;
  /// Each call with the buffer that it made. This and `inactive_` are sorted.
  std::vector<std::pair<Span, Index>> calls_;
  std::vector<Span> inactive_;
  std::set<Span> numeric_labels_;
};

}  // namespace gfxasm
