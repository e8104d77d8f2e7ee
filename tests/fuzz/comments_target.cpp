#include "base/format.h"
#include "base/lexical.h"
#include "base/utf8.h"
#include "fuzz/properties.h"
#include "fuzz/targets.h"
#include "lint/suppressions.h"
#include "project/build_lines.h"
#include "project/comments.h"
#include "project/directives.h"
#include "project/file_kind.h"

namespace gfxasm::fuzz {
namespace {

void check_statements(std::string_view text) {
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    require_inside(line.range, text);
    require_inside({line.range.end, line.comment.begin}, text);
    require_inside(line.comment, text);
    TextRange rest = without_labels(text, line.range);
    require(line.range.contains(rest), "a statement without its labels is a part of it");
    for (const TextRange part : split_statement(text, rest)) {
      require(!part.empty() && rest.contains(part), "the parts of a statement follow each other");
      rest.begin = part.end;
    }
    return true;
  });
  Offset reached = 0;
  for (const ControlComment& comment : control_comments(text)) {
    require_inside(comment.comment, text);
    require(comment.comment.begin >= reached, "comments follow each other");
    require(comment.comment.contains(comment.content), "a comment holds its content");
    reached = comment.comment.end;
  }
}

std::string suppressions_in(const SourcePtr& file) {
  const FileSuppressions found = read_suppressions(file);
  require_sound(found.mistakes);
  std::string text = std::to_string(found.mistakes.size());
  for (const Suppression& each : found.list) {
    require_inside(each.covered, file->text());
    require(each.removal.at(0).contains(each.name), "removing a suppression removes its name");
    for (const TextRange removal : each.removal) require_inside(removal, file->text());
    text += formatted(" {} {}", each.name.in(file->text()), file->line_of(each.covered.begin));
  }
  return text;
}

/// All that the readers make of the text, without its offsets.
std::string reading_of(std::string text) {
  const SourcePtr file = make_source("k.s", std::move(text));
  std::vector<Diagnostic> errors;
  std::string reading = values_of(settings_in_comments(file, errors));
  reading += values_of(settings_in_directives({{file}}, errors));
  reading += values_of(settings_in_metadata({{file}}));
  for (const Settings& command : commands_in_comments(file)) reading += values_of(command);
  require_sound(errors);
  return formatted("{} {} {} {}", reading, errors.size(), included_names(file).size(), suppressions_in(file));
}

}  // namespace

void fuzz_comments(std::string_view input) {
  check_statements(input);
  const std::string plain = with_line_ends(input, "\n");
  const std::string windows = with_line_ends(input, "\r\n");
  const std::string reading = reading_of(std::string(input));
  require(reading_of(plain == input ? windows : plain) == reading, "line ends change no setting");
  if (is_utf16(plain) || is_utf16(windows) || input.starts_with(utf8_byte_order_mark)) return;
  require(kind_of_file(plain) == kind_of_file(std::string(utf8_byte_order_mark) + windows),
          "line ends and a byte order mark do not change the kind of a file");
}

}  // namespace gfxasm::fuzz
