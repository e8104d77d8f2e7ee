#include "project/comments.h"

#include "base/files.h"
#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr std::string_view keyword = "gfxasm:";

void add_if_control(std::string_view text, TextRange comment, TextRange statement, std::vector<ControlComment>& found) {
  std::string_view content = comment.in(text);
  if (content.starts_with("/*") && content.size() >= 4 && content.ends_with("*/")) content.remove_suffix(2);
  content.remove_prefix(std::min(content.find_first_not_of("/*;# \t\r\n"), content.size()));
  if (!equal_ignoring_case(content.substr(0, keyword.size()), keyword)) return;
  found.push_back({comment, TextRange::of(trimmed(content.substr(keyword.size())), text), statement});
}

/// A line of code can have only one comment to its end, so a second marker in it may start the one that is for us.
TextRange last_part_of(std::string_view text, const StatementExtent& line) {
  const std::string_view comment = line.comment.in(text);
  const size_t found = comment.rfind(keyword);
  if (line.range.empty() || found == std::string_view::npos) return line.comment;
  const size_t marker_end = comment.substr(0, found).find_last_not_of(" \t") + 1;
  const size_t marker = comment.substr(0, marker_end).find_last_not_of("/;") + 1;
  return marker < marker_end ? TextRange::between(line.comment.begin + marker, line.comment.end) : line.comment;
}

/// `gap` holds nothing but blanks and block comments.
void add_block_comments(std::string_view text, TextRange gap, TextRange statement, std::vector<ControlComment>& found) {
  text = text.substr(0, gap.end);
  for (size_t open = text.find("/*", gap.begin); open != std::string_view::npos;) {
    const size_t end = std::min(text.find("*/", open + 2), text.size() - 2) + 2;
    add_if_control(text, TextRange::between(open, end), statement, found);
    open = text.find("/*", end);
  }
}

}  // namespace

bool ControlComment::is_suppression(std::string_view text) const {
  const std::string verb = lower_case(word_from(text, content.begin).in(text));
  return verb == "ignore" || verb == "off" || verb == "on";
}

std::vector<ControlComment> control_comments(std::string_view text) {
  std::vector<ControlComment> found;
  const size_t last = last_place_of(text, {"gfxasm:", "GFXASM:", "Gfxasm:"});
  if (last == std::string_view::npos) return found;
  Offset line_begin = 0;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    add_block_comments(text, {line_begin, line.range.begin}, line.range, found);
    add_block_comments(text, {line.range.end, line.comment.begin}, line.range, found);
    add_if_control(text, last_part_of(text, line), line.range, found);
    line_begin = line.comment.end + 1;
    return line_begin <= last;
  });
  return found;
}

Settings settings_in_comments(const SourcePtr& file, std::vector<Diagnostic>& errors) {
  const std::string_view text = file->text();
  Settings settings;
  SettingsWriter writer{settings, SettingSource::Comment, folder_of(file->path())};
  for (const ControlComment& comment : control_comments(text)) {
    const std::vector<std::string_view> words = split(comment.content.in(text), " \t\r\n");
    // A comment such as "gfxasm: a linter" is prose.
    if (comment.is_suppression(text) || !contains(comment.content.in(text), "=")) continue;
    for (const std::string_view word : words) {
      const FileRange place{file, TextRange::of(word, text)};
      const size_t equals = word.find('=');
      const Result<Done> outcome = equals == std::string_view::npos
                                       ? Error{formatted("expected key=value, with no spaces, not '{}'", word)}
                                       : writer.set(lower_case(word.substr(0, equals)), word.substr(equals + 1), place);
      if (outcome) continue;
      errors.push_back(settings_error(place, outcome.error().message));
      if (equals == std::string_view::npos) break;
    }
  }
  return settings;
}

}  // namespace gfxasm
