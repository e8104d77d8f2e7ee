// Draws an instruction's bits in boxes, as the ISA manuals do, for an editor that shows only text.
#pragma once

#include "ide/inspection.h"

namespace gfxasm {

struct BitDrawing {
  /// Some bytes of one line that belong to one of the inspection's fields.
  struct Highlight {
    size_t line = 0;
    TextRange range;
    size_t field = 0;
  };

  std::vector<std::string> lines;
  std::vector<Highlight> highlights;
};

/// The instruction, a row of boxes for each word, and a table of the fields. A word takes two rows if one would not fit
/// in `width` columns.
BitDrawing draw_bits(const Inspection& inspection, size_t width);

}  // namespace gfxasm
