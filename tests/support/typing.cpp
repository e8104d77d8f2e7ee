#include "support/typing.h"

#include "base/strings.h"

namespace gfxasm::test {

std::vector<std::shared_ptr<Snapshot>> snapshots_of(std::string_view targets, std::string_view source,
                                                    const Setup& setup) {
  std::vector<std::shared_ptr<Snapshot>> snapshots;
  for (const std::string_view target : targets.empty() ? std::vector{targets} : split(targets, " "))
    snapshots.push_back(std::make_shared<Snapshot>(analyse(target, source, setup)));
  return snapshots;
}

Cursor cursor_in(typing::Snapshots snapshots, std::string marked) {
  const Offset offset = take_cursor(marked);
  return {make_source(snapshots[0]->analysis().file->path(), std::move(marked)), offset};
}

std::string accepted(std::string file, const completion::List& list, const completion::Item& item) {
  std::string text;
  for (const completion::Snippet::Piece& piece : item.snippet.pieces) text += piece.text;
  if (text.empty()) text = item.text.empty() ? item.label : item.text;
  return file.replace(list.replaced.begin, list.replaced.size(), text);
}

}  // namespace gfxasm::test
