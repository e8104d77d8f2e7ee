#include "cli/fingerprint.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "project/paths.h"

namespace gfxasm::cli {
namespace {

constexpr size_t most_fingerprint_bytes = 300;

/// The first line, with one space for each run of blanks. Blanks do not count towards the limit, so that formatting
/// cannot move the cut.
std::string condensed(std::string_view text) {
  std::string words;
  size_t room = most_fingerprint_bytes;
  for (size_t at = 0; at < text.size() && room > 0 && !is_line_end(text[at]); ++at) {
    if (text[at] != ' ' && text[at] != '\t') {
      words += text[at];
      --room;
    } else if (!words.ends_with(' ')) {
      words += ' ';
    }
  }
  return printable(trimmed(words));
}

}  // namespace

std::string Fingerprint::key() const {
  std::string text = code + '\n' + marked;
  std::erase(text, ' ');
  return path + '\n' + rule + '\n' + text;
}

Fingerprint fingerprint_of(const Diagnostic& diagnostic, const std::string& folder) {
  const auto& [file, range] = diagnostic.place;
  Fingerprint fingerprint{.path = printable(path_from(folder, file->path())), .rule = diagnostic.rule};
  if (range == TextRange{}) return fingerprint;
  const std::string_view text = file->text();
  const TextRange statement = scan_statement(text, file->line_range(file->line_of(range.begin)).begin).range;
  fingerprint.code = condensed(without_labels(text, statement).in(text));
  fingerprint.marked = condensed(range.in(text));
  return fingerprint;
}

}  // namespace gfxasm::cli
