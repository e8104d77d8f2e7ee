#include "program/origins.h"

#include <algorithm>

#include "base/lexical.h"

namespace gfxasm {

const ExpansionMap& Origins::map(Index buffer) {
  if (!maps_[buffer]) maps_[buffer] = std::make_unique<ExpansionMap>(map_expansion(program_, buffer));
  return *maps_[buffer];
}

FileRange Origins::in_file(Span span) const {
  const SourcePtr& file = program_.files[program_.buffers[span.buffer].source];
  const auto size = static_cast<Offset>(file->text().size());
  return {file, {std::min(span.range.begin, size), std::min(span.range.end, size)}};
}

FileRange Origins::written(Span span) {
  while (is_expanded(span)) span = in_body(span);
  return in_file(span);
}

FileRange Origins::typed(Span span) {
  while (is_expanded(span)) {
    const std::vector<Substitution> substitutions = substitutions_in(span);
    const auto whole = std::ranges::find_if(substitutions, &Substitution::is_all_of_the_text);
    span = whole != substitutions.end() ? whole->argument : in_body(span);
  }
  return in_file(span);
}

std::vector<Substitution> Origins::substitutions_in(Span span) {
  std::vector<Substitution> substitutions;
  if (!is_expanded(span)) return substitutions;
  for (const ExpansionPiece& piece : pieces_in(span)) {
    if (!piece.argument) continue;
    Substitution substitution{piece.argument, program_.text(piece.parameter),
                              !piece.expanded.empty() && piece.expanded.contains(span.range)};
    if (substitution.is_all_of_the_text && piece.is_verbatim_argument) {
      substitution.argument.range = span.range.shifted(piece.argument.range.begin - piece.expanded.begin);
    }
    substitutions.push_back(substitution);
  }
  return substitutions;
}

std::vector<bool> Origins::buffers_that_may_hold(const SourceFile& file, Offset offset) {
  std::vector<bool> may_hold(program_.buffers.size());
  for (Index index = 0; index < may_hold.size(); ++index) {
    const Buffer& buffer = program_.buffers[index];
    if (buffer.kind == BufferKind::File) {
      may_hold[index] = program_.files[buffer.source].get() == &file;
    } else if (buffer.kind == BufferKind::Macro) {
      const Macro& macro = program_.macros[buffer.source];
      may_hold[index] = may_hold[macro.name.buffer] && (is_expanded(macro.name) || macro.body.touches(offset));
    } else {
      may_hold[index] = may_hold[buffer.call.buffer] && (is_expanded(buffer.call) || buffer.call.range.end < offset);
    }
  }
  return may_hold;
}

std::vector<OriginStep> Origins::steps_to(Span span) {
  std::vector<OriginStep> steps;
  for (; span.buffer != 0; span = program_.buffers[span.buffer].call) {
    const Buffer& buffer = program_.buffers[span.buffer];
    const std::string_view call = program_.text(buffer.call);
    steps.push_back({.kind = buffer.kind,
                     .place = written(buffer.call),
                     .name = word_from(call, 0).in(call),
                     .iteration = buffer.kind > BufferKind::Macro ? pieces_in(span).front().iteration : 0});
  }
  return steps;
}

}  // namespace gfxasm
