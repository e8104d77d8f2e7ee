#include "ide/hover.h"

#include "ide/hover_instruction.h"
#include "ide/hover_macro_call.h"
#include "ide/hover_reference.h"
#include "ide/hover_symbol.h"
#include "ide/words/hover_words.h"

namespace gfxasm {

std::optional<Hover> hover_statement(Snapshot& snapshot, const Cursor& cursor) {
  if (snapshot.has_program()) {
    // The first that has something to say wins, so the more specific come first.
    for (const auto hover_on : {hover_instruction, hover_macro_call, hover_words}) {
      if (std::optional<Hover> hover = hover_on(snapshot, cursor)) return hover;
    }
  }
  return hover_reference(snapshot, cursor);
}

std::optional<Hover> hover_at(Snapshot& snapshot, const Cursor& cursor) {
  std::optional<Hover> hover = hover_symbol(snapshot, cursor);
  std::optional<Hover> below = hover_statement(snapshot, cursor);
  if (!hover) return below;
  if (below) {
    for (Page::Block& block : below->page.blocks) hover->page.add(std::move(block));
  }
  return hover;
}

}  // namespace gfxasm
