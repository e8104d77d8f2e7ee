#include "ide/hover.h"

#include "ide/hover_instruction.h"
#include "ide/hover_macro_call.h"
#include "ide/hover_reference.h"

namespace gfxasm {

std::optional<Hover> hover_at(Snapshot& snapshot, const Cursor& cursor) {
  if (snapshot.has_program()) {
    // The first that has something to say wins, so the more specific come first.
    for (const auto hover_on : {hover_instruction, hover_macro_call}) {
      if (std::optional<Hover> hover = hover_on(snapshot, cursor)) return hover;
    }
  }
  return hover_reference(snapshot, cursor);
}

}  // namespace gfxasm
