#include "lint/suppressions.h"

#include <map>

#include "base/format.h"
#include "base/layout.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "lint/registry.h"
#include "project/comments.h"

namespace gfxasm {
namespace {

class Reader {
 public:
  explicit Reader(const SourcePtr& file) : file_(*file), text_(file->text()), result_{.file = file} {}

  FileSuppressions read() {
    for (const ControlComment& comment : control_comments(text_)) {
      if (comment.is_suppression(text_)) read_comment(comment);
    }
    return std::move(result_);
  }

 private:
  void read_comment(const ControlComment& comment) {
    const TextRange verb_range = word_from(text_, comment.content.begin);
    const std::string verb = lower_case(verb_range.in(text_));
    const std::string_view rest = trimmed(TextRange{verb_range.end, comment.content.end}.in(text_));
    // "gfxasm: on this chip, ..." is prose.
    if (verb == "on" && !rest.empty() && !contains(rest, "[")) return;
    const size_t close = rest.starts_with('[') ? rest.find(']') : std::string_view::npos;
    const std::vector<std::string_view> names =
        split(close == std::string_view::npos ? "" : rest.substr(1, close - 1), ", \t\r\n");
    if (names.empty()) {
      return result_.mistakes.push_back(
          {.place = {result_.file, comment.content},
           .severity = Severity::Warning,
           .rule = "invalid-suppression",
           .message = formatted("'{0}' needs rules in brackets, as in '{0}[undefined-symbol]'", verb)});
    }
    for (size_t index = 0; index < names.size(); ++index) {
      const TextRange name = TextRange::of(names[index], text_);
      if (std::optional<Diagnostic> unknown = unknown_rule_at({result_.file, name}, names[index])) {
        result_.mistakes.push_back(std::move(*unknown));
      } else {
        add(verb, name, comment, names.size() == 1 ? with_its_blanks(comment) : with_a_separator(names, index));
      }
    }
  }

  void add(std::string_view verb, TextRange name, const ControlComment& comment, TextRange removal) {
    const TextRange lines = lines_of(comment);
    Suppression suppression{.name = name, .removal = {removal}};
    if (verb == "ignore") {
      suppression.covered = {lines.begin, comment.statement.empty() ? end_of_next_statement(lines.end) : lines.end};
    } else if (verb == "off") {
      if (open_.try_emplace(name.in(text_), result_.list.size()).second) {
        suppression.covered = TextRange::between(lines.begin, text_.size());
        suppression.is_open_ended = true;
      }
    } else if (const auto open = open_.extract(name.in(text_))) {
      Suppression& off = result_.list[open.mapped()];
      off.covered.end = lines.end;
      off.is_open_ended = false;
      return off.removal.push_back(removal);
    }
    result_.list.push_back(std::move(suppression));
  }

  TextRange lines_of(const ControlComment& comment) const {
    const TextRange code = comment.statement.empty() ? comment.comment : comment.statement;
    return {file_.line_range(file_.line_of(std::min(code.begin, comment.comment.begin))).begin,
            file_.line_range(file_.line_of(std::max(code.end, comment.comment.end))).end};
  }

  Offset end_of_next_statement(Offset from) {
    if (from < next_statement_end_) return next_statement_end_;
    next_statement_end_ = from;
    for_each_statement(text_, from, [&](const StatementExtent& line) {
      next_statement_end_ = line.comment.end;
      return line.range.empty();
    });
    return next_statement_end_;
  }

  /// The comment's whole line, if nothing else is on it.
  TextRange with_its_blanks(const ControlComment& comment) const {
    const TextRange lines = lines_of(comment);
    TextRange range = comment.comment;
    if (trimmed(lines.in(text_)) == trimmed(range.in(text_)))
      return {lines.begin, file_.offset_of({file_.line_of(lines.end) + 1, 0}, ColumnUnit::Byte)};
    const bool ends_line = trimmed(TextRange{range.end, lines.end}.in(text_)).empty();
    while (ends_line && range.begin > lines.begin && contains(" \t", text_.substr(range.begin - 1, 1))) --range.begin;
    return range;
  }

  TextRange with_a_separator(const std::vector<std::string_view>& names, size_t index) const {
    const auto range_of = [&](size_t at) { return TextRange::of(names[at], text_); };
    return index == 0 ? TextRange{range_of(0).begin, range_of(1).begin}
                      : TextRange{range_of(index - 1).end, range_of(index).end};
  }

  const SourceFile& file_;
  std::string_view text_;
  FileSuppressions result_;
  /// Each `off` in force, by its rule.
  std::map<std::string_view, size_t> open_;
  /// The comments of one run share it.
  Offset next_statement_end_ = 0;
};

}  // namespace

FileSuppressions read_suppressions(const SourcePtr& file) {
  return Reader(file).read();
}

std::optional<Diagnostic> unknown_rule_at(const FileRange& place, std::string_view id) {
  const Result<Done> known = check_rule_id(id);
  if (known) return std::nullopt;
  Diagnostic diagnostic{
      .place = place, .severity = Severity::Warning, .rule = "unknown-rule", .message = known.error().message};
  if (const std::optional<std::string> nearest = nearest_rule_id(id); nearest && place.text() == id)
    diagnostic.fixes.push_back({formatted("write '{}'", *nearest), FixSafety::Unsafe, {{place, *nearest}}});
  return diagnostic;
}

std::optional<Edit> suppression_for(const Diagnostic& diagnostic) {
  const FileRange& place = diagnostic.place;
  if (diagnostic.is_refusal || diagnostic.leaves_code_unchecked || place.range == TextRange{}) return std::nullopt;
  const Offset line_begin = place.file->line_range(place.file->line_of(place.range.begin)).begin;
  return Edit{{place.file, {line_begin, line_begin}},
              formatted("{}// gfxasm: ignore[{}]{}", indentation_at(*place.file, line_begin), diagnostic.rule,
                        line_end_at(*place.file, line_begin))};
}

}  // namespace gfxasm
