#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "program/expansion_map.h"
#include "program/program.h"

namespace gfxasm {

/// One step on the way from the main file to a piece of expanded text.
struct OriginStep {
  BufferKind kind = BufferKind::File;
  /// The call, the `.include`, or the line that opens the repetition.
  FileRange place;
  /// The macro's name, or the directive.
  std::string_view name;
  /// Counts from 0 in a repetition.
  std::uint32_t iteration = 0;
};

/// An argument that was put into some expanded text.
struct Substitution {
  /// In the call, or in the macro's definition if it is a default value. Empty if the call left it out.
  Span argument;
  std::string_view parameter;
  /// True if the text is nothing but this argument, or a part of it.
  bool is_all_of_the_text = false;
};

/// Leads from text as the assembler read it to text as the user wrote it. It works out each expansion when first
/// asked and keeps the answer, so one thread at a time may use it. The program must outlive it.
class Origins {
 public:
  explicit Origins(const Program& program) : program_(program), maps_(program.buffers.size()) {}

  /// The text in a file that gave `span`: inside a macro, that is in the macro's body.
  FileRange written(Span span);

  /// Where the characters of `span` were typed: as `written`, but text that is all one argument leads to the call.
  FileRange typed(Span span);

  /// One step towards `written`: the text of the body. `span` must be in an expansion.
  Span in_body(Span span) { return map(span.buffer).body_of(span.range); }

  /// The arguments in `span`, in order, as its own expansion put them in.
  std::vector<Substitution> substitutions_in(Span span);

  /// Each call, repetition and include that led to `span`, the innermost first.
  std::vector<OriginStep> steps_to(Span span);

  /// The pieces of `span`'s own expansion. `span` must be in an expansion.
  std::span<const ExpansionPiece> pieces_in(Span span) { return map(span.buffer).pieces_in(span.range); }

  /// For each buffer, whether it may hold text that was written at `offset` of `file`. It works out no expansion of a
  /// macro, so it is the quick way to narrow a search by place.
  std::vector<bool> buffers_that_may_hold(const SourceFile& file, Offset offset);

  bool is_expanded(Span span) const { return program_.buffers[span.buffer].kind != BufferKind::File; }

 private:
  const ExpansionMap& map(Index buffer);
  FileRange in_file(Span span) const;

  const Program& program_;
  std::vector<std::unique_ptr<ExpansionMap>> maps_;
};

}  // namespace gfxasm
