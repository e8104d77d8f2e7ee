#include "support/navigation.h"

#include "base/format.h"
#include "base/strings.h"
#include "ide/navigation/scope.h"

namespace gfxasm::test {

AtCursor::AtCursor(std::string source, Setup setup, std::string_view target) {
  std::string marked = setup.name;
  for (auto& [name, text] : setup.files) {
    if (!contains(text, "<|>")) continue;
    marked = name;
    cursor.offset = take_cursor(text);
  }
  if (contains(source, "<|>")) cursor.offset = take_cursor(source);
  snapshot = std::make_unique<Snapshot>(analyse(target, source, setup));
  const SourcePtr& main = snapshot->analysis().file;
  files.set_unsaved(main);
  for (const auto& [name, text] : setup.files)
    files.set_unsaved(make_source(path_in(folder_of(main->path()), name), text));
  navigation::Scope scope(*snapshot, files);
  for (const SourcePtr& file : scope.sources()) {
    if (file->path().ends_with("/" + marked)) cursor.file = file;
  }
}

std::string shown(const FileRange& place) {
  const SourceFile& file = *place.file;
  const std::uint32_t number = file.line_of(place.range.begin);
  const TextRange line = file.line_range(number);
  const std::string name = file.path().substr(file.path().rfind('/') + 1);
  const std::string text = formatted("{}{{{}}}{}", TextRange{line.begin, place.range.begin}.in(file.text()),
                                     place.text(), TextRange{place.range.end, line.end}.in(file.text()));
  return formatted("{}{}: {}", name == "k.s" ? "" : name + ":", number + 1, trimmed(text));
}

std::string listing(const Lines& lines) {
  return "\n" + joined(lines, "\n") + "\n";
}

}  // namespace gfxasm::test
