// Leads from written text to each time that the assembler read it, and from a name that it read back to its letters.
#pragma once

#include "program/origins.h"

namespace gfxasm::navigation {

/// What `place` became in each reading of its file, and in each expansion if it lies in a macro or a repetition. That
/// includes readings in which a conditional passed over it. None in a macro that was never called.
std::vector<Span> readings_of(const Program& program, Origins& origins, const FileRange& place);

struct TypedName {
  /// Its letters, or else the text that pastes it together.
  FileRange place;
  /// Where it is pasted together, if no one place has all of its letters.
  Span pasted;
};

/// Follows `name`, or a part of one, out through every macro argument that carried it.
TypedName typed_name(const Program& program, Origins& origins, Span name);

/// "line 7 of k.s", or "line 7" if that is the file `seen_from`.
std::string line_and_file(const FileRange& place, const SourcePtr& seen_from = nullptr);

/// Orders places by path and then by range.
bool is_earlier(const FileRange& left, const FileRange& right);

}  // namespace gfxasm::navigation
