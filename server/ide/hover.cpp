#include "ide/hover.h"

#include "ide/hover_instruction.h"
#include "ide/hover_macro_call.h"

namespace gfxasm {

std::optional<Hover> hover_at(Snapshot& snapshot, const Cursor& cursor) {
  if (!snapshot.has_program()) return std::nullopt;
  if (std::optional<Hover> hover = hover_instruction(snapshot, cursor)) return hover;
  return hover_macro_call(snapshot, cursor);
}

}  // namespace gfxasm
