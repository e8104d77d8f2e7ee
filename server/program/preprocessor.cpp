#include "program/preprocessor.h"

#include <algorithm>
#include <map>

#include "base/lexical.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "program/masks.h"

namespace gfxasm {
namespace {

struct HashLine {
  /// With its continuation lines.
  TextRange whole;
  TextRange keyword;
  /// Without a comment after it.
  TextRange argument;
};

Offset end_of_continued_line(std::string_view text, Offset end) {
  while (end < text.size() && text[end - 1] == '\\') {
    end += text.substr(end).starts_with("\r\n") ? 2 : 1;
    end = std::find_if(text.begin() + end, text.end(), is_line_end) - text.begin();
  }
  return end;
}

std::vector<HashLine> hash_lines(std::string_view text) {
  std::vector<HashLine> lines;
  Offset at = text.starts_with(utf8_byte_order_mark) ? utf8_byte_order_mark.size() : 0;
  while (at < text.size()) {
    TextRange comment = scan_statement(text, at).comment;
    if (comment.in(text).starts_with('#')) {
      const std::string_view line = text.substr(0, comment.end);
      const TextRange keyword = word_from(line, skip_blanks(line, comment.begin + 1));
      if (keyword.in(text) == "define") comment.end = end_of_continued_line(text, comment.end);
      lines.push_back({comment, keyword, scan_statement(line, keyword.end).range});
    }
    at = comment.end + 1;
  }
  return lines;
}

/// Prose such as `# define the loop` has a space after its mark.
bool is_plainly_directive(std::string_view text, const HashLine& line) {
  const std::string_view keyword = line.keyword.in(text);
  const std::string_view argument = line.argument.in(text);
  if (keyword == "include")
    return (argument.starts_with('"') && argument.ends_with('"')) ||
           (argument.starts_with('<') && argument.ends_with('>'));
  return line.keyword.begin == line.whole.begin + 1 &&
         (keyword == "endif" || (keyword == "define" && !argument.empty()));
}

class Preprocessor {
 public:
  explicit Preprocessor(std::string_view text) : text_(text), result_{.masked = std::string(text)} {}

  void read(const HashLine& line) {
    const std::string_view keyword = line.keyword.in(text_);
    if (keyword == "if" || keyword == "ifdef" || keyword == "ifndef") {
      open_.push_back({.is_reached = is_active()});
      begin_branch(line);
    } else if ((keyword == "elif" || keyword == "else" || keyword == "endif") && !open_.empty()) {
      end_branch(line.whole.begin);
      keyword == "endif" ? open_.pop_back() : begin_branch(line);
    } else if (keyword == "define") {
      define(line);
    } else if (keyword == "undef") {
      if (is_active()) values_.erase(line.argument.in(text_));
    } else if (keyword == "include") {
      result_.has_includes = true;
    } else {
      return;
    }
    if (result_.first.empty()) result_.first = {line.whole.begin, line.keyword.end};
  }

  Preprocessing finish() {
    for (const TextRange branch : dropped_) blank_out(result_.masked, branch);
    return std::move(result_);
  }

 private:
  struct Conditional {
    /// True if every branch around it is kept.
    bool is_reached = false;
    Offset branch_begin = 0;
    bool is_kept = false;
    bool has_kept_one = false;
    bool is_guard = false;
    bool is_uncertain = false;
  };

  bool is_active() const { return open_.empty() || (open_.back().is_reached && open_.back().is_kept); }

  std::optional<std::int64_t> value_of(std::string_view term) const {
    if (term.starts_with('(') && term.ends_with(')')) term = trimmed(term.substr(1, term.size() - 2));
    const auto known = values_.find(term);
    return known != values_.end() ? known->second : parse_integer(term);
  }

  void begin_branch(const HashLine& line) {
    Conditional& conditional = open_.back();
    const std::string_view keyword = line.keyword.in(text_);
    const std::string_view argument = line.argument.in(text_);
    bool holds = true;
    if (keyword.ends_with("def")) {
      holds = values_.contains(argument) == (keyword == "ifdef");
      // With `#ifndef`, a file guards itself or gives a default, and either is worth checking.
      conditional.is_guard = holds && keyword == "ifndef";
      conditional.is_uncertain = !holds && keyword == "ifdef";
    } else if (keyword != "else" && !conditional.has_kept_one) {
      const std::optional<std::int64_t> value = value_of(argument);
      holds = value ? *value != 0 : argument.starts_with('!');
      conditional.is_uncertain = conditional.is_uncertain || !value;
    }
    conditional.branch_begin = line.whole.end;
    conditional.is_kept = holds && !conditional.has_kept_one;
    conditional.has_kept_one = conditional.has_kept_one || holds;
    if (keyword == "else" && conditional.is_guard) conditional.is_uncertain = true;
  }

  void end_branch(Offset end) {
    const Conditional& conditional = open_.back();
    const TextRange branch{conditional.branch_begin, end};
    if (conditional.is_uncertain) result_.uncertain.push_back(branch);
    if (conditional.is_kept) return;
    while (!dropped_.empty() && branch.contains(dropped_.back())) dropped_.pop_back();
    dropped_.push_back(branch);
  }

  void define(const HashLine& line) {
    const TextRange name = word_from(text_, line.argument.begin);
    const TextRange body{name.end, std::max(name.end, line.argument.end)};
    const bool has_value = !name.empty() && (body.in(text_).starts_with(' ') || body.in(text_).starts_with('\t'));
    const std::optional<std::int64_t> value = has_value ? value_of(trimmed(body.in(text_))) : std::nullopt;
    if (is_active()) values_[name.in(text_)] = value;
    blank_out(result_.masked, line.whole);
    if (!value || !is_active()) result_.opaque_names.emplace(name.in(text_));
    if (!value) return;
    result_.masked.replace(line.whole.begin, 4, ".set");
    result_.masked.replace(line.argument.begin, line.argument.size(), line.argument.in(text_));
    result_.masked[name.end] = ',';
  }

  std::string_view text_;
  Preprocessing result_;
  std::vector<Conditional> open_;
  /// None lies inside another, so that deep nesting blanks no byte twice.
  std::vector<TextRange> dropped_;
  std::map<std::string_view, std::optional<std::int64_t>> values_;
};

}  // namespace

std::optional<Preprocessing> read_preprocessing(std::string_view text) {
  if (!contains(text, "#")) return std::nullopt;
  if (last_place_of(text, {"#define", "#endif", "#include", "# include"}) == std::string_view::npos)
    return std::nullopt;
  const std::vector<HashLine> lines = hash_lines(text);
  if (std::ranges::none_of(lines, [&](const HashLine& line) { return is_plainly_directive(text, line); }))
    return std::nullopt;
  Preprocessor preprocessor(text);
  for (const HashLine& line : lines) preprocessor.read(line);
  Preprocessing result = preprocessor.finish();
  return result.first.empty() ? std::nullopt : std::optional(std::move(result));
}

}  // namespace gfxasm
