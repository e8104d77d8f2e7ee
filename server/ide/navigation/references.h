#pragma once

#include "ide/navigation/subject.h"

namespace gfxasm::navigation {

/// From the one that says most.
enum class Usage : std::uint8_t {
  Definition,
  /// Of a register, also if the instruction reads it first.
  Write,
  Read,
  /// It stands there, but is neither: an include, or a register on a line that was not assembled.
  Text,
};

struct Occurrence {
  FileRange place;
  Usage usage = Usage::Read;
};

enum class Reach : std::uint8_t { CursorFile, AllFiles };

/// Each place, once and in order, that refers to what is at the cursor. A register is followed by its physical number,
/// whatever alias or tuple names it.
std::vector<Occurrence> references_at(Scope& scope, const Cursor& cursor, Reach reach);

/// The same for all files, and also in each of `others` that includes the file of the definition. A register belongs
/// to one kernel, and is not looked for in others.
std::vector<Occurrence> references_among(Snapshot& snapshot, std::span<Snapshot* const> others, const Files& files,
                                         const Cursor& cursor);

}  // namespace gfxasm::navigation
