// Edits of whole lines that keep the indentation and the line ends of the text around them.
#pragma once

#include "diagnose/finding.h"

namespace gfxasm {

/// The blanks that start the line on which `span` starts.
std::string_view indentation_of(const Program& program, Span span);

/// "\n", "\r\n" or "\r", as the lines around `span` end.
std::string_view line_end_at(const Program& program, Span span);

/// Removes `statement`, and its line too if nothing else stands there.
SpanEdit removal_of(const Program& program, Span statement);

}  // namespace gfxasm
