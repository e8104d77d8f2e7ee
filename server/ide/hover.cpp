#include "ide/hover.h"

#include "ide/hover_instruction.h"
#include "ide/hover_macro_call.h"
#include "ide/hover_reference.h"
#include "ide/hover_symbol.h"
#include "ide/pressure/hover_writes.h"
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
  std::optional<Hover> hover;
  for (const auto hover_on : {hover_symbol, hover_statement, hover_writes}) {
    std::optional<Hover> part = hover_on(snapshot, cursor);
    if (part && hover) hover->page.append(part->page);
    if (!hover) hover = std::move(part);
  }
  return hover;
}

}  // namespace gfxasm
