#pragma once

#include "diagnose/finding.h"

namespace gfxasm {

/// Removes `statement`, and its line too if nothing else stands there.
SpanEdit removal_of(const Program& program, Span statement);

}  // namespace gfxasm
