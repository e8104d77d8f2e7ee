#include "base/lexical.h"

#include <algorithm>

namespace gfxasm {
namespace {

bool has_at(std::string_view text, size_t offset, std::string_view part) {
  return offset <= text.size() && text.substr(offset).starts_with(part);
}

size_t end_of_line(std::string_view text, size_t offset) {
  // A text may have no line feed at all, and must not be searched to its end for each line.
  constexpr size_t window_bytes = 256;
  for (; offset < text.size(); offset += window_bytes) {
    const std::string_view window = text.substr(offset, window_bytes);
    const size_t line_feed = window.find('\n');
    const size_t end = std::min(window.substr(0, line_feed).find('\r'), line_feed);
    if (end != std::string_view::npos) return offset + end;
  }
  return text.size();
}

size_t end_of_block_comment(std::string_view text, size_t offset) {
  const size_t close = text.find("*/", offset + 2);
  return close == std::string_view::npos ? text.size() : close + 2;
}

/// The end of the string or character constant that opens at `offset`. LLVM lets a string run over line ends, but
/// one that does is nearly always half typed, so here it ends with its line.
size_t end_of_quoted(std::string_view text, size_t offset) {
  if (text[offset] == '\'') {
    const size_t close = offset + (has_at(text, offset + 1, "\\") ? 3 : 2);
    return has_at(text, close, "'") && !is_line_end(text[close - 1]) ? close + 1 : offset + 1;
  }
  size_t at = offset + 1;
  for (; at < text.size() && !is_line_end(text[at]); ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\' && at + 1 < text.size() && !is_line_end(text[at + 1])) ++at;
  }
  return at;
}

bool is_operator(char character) {
  return std::string_view("+-*/%&|^<>=!~:@").find(character) != std::string_view::npos;
}

/// Walks over one operand or modifier.
class PartScanner {
 public:
  PartScanner(std::string_view text, size_t begin) : text_(text), begin_(begin), end_(begin) {}

  size_t find_end() {
    for (size_t at = begin_; at < text_.size(); at = skip_blanks(text_, end_)) {
      if (at > begin_ && starts_next_part(at)) break;
      take_token(at);
    }
    return end_;
  }

 private:
  bool starts_next_part(size_t at) const {
    if (depth_ > 0) return false;
    if (text_[at] == ',' || has_at(text_, at, "::")) return true;
    if (expects_term_ || in_bars_) return false;
    if (is_whole_register()) return at > end_ || text_[at] == '-' || text_[at] == '|';
    if (at == end_) return false;
    return !is_operator(text_[at]) && (text_[at] != '[' || end_ - begin_ > 4) && text_[at] != '(';
  }

  /// A sign or a bar after a register starts the next operand: `v0 -v1` is two, where `n -1` is one.
  bool is_whole_register() const {
    std::string_view part = text_.substr(begin_, end_ - begin_);
    if (part.ends_with('|')) return true;
    if (part.starts_with('-')) part.remove_prefix(1);
    if (part.size() < 2 || std::string_view("vsa").find(part[0]) == std::string_view::npos) return false;
    return part[1] == '[' ? part.ends_with(']') : std::ranges::all_of(part.substr(1), is_digit);
  }

  void take_token(size_t at) {
    const char first = text_[at];
    if (first == '|' && depth_ == 0 && (expects_term_ || in_bars_)) {
      in_bars_ = !in_bars_;
      expects_term_ = in_bars_;
      end_ = at + 1;
      return;
    }
    expects_term_ = is_operator(first);
    if (first == '(' || first == '[') ++depth_;
    if ((first == ')' || first == ']') && depth_ > 0) --depth_;
    end_ = is_word_character(first)        ? word_from(text_, at).end
           : first == '"' || first == '\'' ? end_of_quoted(text_, at)
           : has_at(text_, at, "||")       ? at + 2
                                           : at + 1;
  }

  std::string_view text_;
  size_t begin_;
  size_t end_;
  int depth_ = 0;
  bool expects_term_ = true;
  bool in_bars_ = false;
};

}  // namespace

TextRange word_from(std::string_view text, Offset offset) {
  Offset end = offset;
  while (end < text.size() && is_word_character(text[end])) ++end;
  return {offset, end};
}

TextRange word_around(std::string_view text, Offset offset) {
  Offset begin = std::min<size_t>(offset, text.size());
  while (begin > 0 && is_word_character(text[begin - 1])) --begin;
  return word_from(text, begin);
}

Offset skip_blanks(std::string_view text, Offset offset) {
  while (offset < text.size()) {
    if (text[offset] == ' ' || text[offset] == '\t') {
      ++offset;
    } else if (text[offset] == '/' && has_at(text, offset, "/*")) {
      offset = end_of_block_comment(text, offset);
    } else {
      break;
    }
  }
  return offset;
}

StatementExtent scan_statement(std::string_view text, Offset offset) {
  static constexpr auto needs_a_look = [] {
    std::array<bool, 256> result{};
    for (const char member : std::string_view("\n\r;/\"' \t")) result[member] = true;
    return result;
  }();
  const size_t begin = skip_blanks(text, offset);
  size_t end = begin;
  size_t at = begin;
  while (at < text.size() && text[begin] != '#') {
    const char character = text[at];
    if (!needs_a_look[static_cast<unsigned char>(character)]) {
      end = ++at;
    } else if (character == ' ' || character == '\t') {
      ++at;
    } else if (is_line_end(character) || character == ';' || has_at(text, at, "//")) {
      break;
    } else if (has_at(text, at, "/*")) {
      at = end_of_block_comment(text, at);
    } else {
      end = at = character == '/' ? at + 1 : end_of_quoted(text, at);
    }
  }
  const bool has_comment = at < text.size() && !is_line_end(text[at]);
  return {TextRange::between(begin, end), TextRange::between(at, has_comment ? end_of_line(text, at) : at)};
}

TextRange without_labels(std::string_view text, TextRange statement) {
  text = text.substr(0, statement.end);
  while (true) {
    const TextRange name = word_from(text, statement.begin);
    const Offset colon = skip_blanks(text, name.end);
    if (name.empty() || !has_at(text, colon, ":") || has_at(text, colon, "::")) return statement;
    statement.begin = skip_blanks(text, colon + 1);
  }
}

std::vector<TextRange> split_statement(std::string_view text, TextRange statement) {
  text = text.substr(0, statement.end);
  std::vector<TextRange> parts;
  bool expects_mnemonic = true;
  for (Offset at = skip_blanks(text, statement.begin); at < text.size(); at = skip_blanks(text, at)) {
    if (text[at] == ',') {
      ++at;
      continue;
    }
    const bool is_pair_mark = has_at(text, at, "::");
    const size_t end = is_pair_mark                                      ? at + 2
                       : expects_mnemonic && is_word_character(text[at]) ? word_from(text, at).end
                                                                         : PartScanner(text, at).find_end();
    parts.push_back(TextRange::between(at, end));
    expects_mnemonic = is_pair_mark;
    at = end;
  }
  return parts;
}

std::optional<TextRange> quoted_part(std::string_view text, TextRange range) {
  text = text.substr(0, range.end);
  const size_t open = text.find('"', range.begin);
  const size_t close = open == std::string_view::npos ? open : text.find('"', open + 1);
  if (close == std::string_view::npos) return std::nullopt;
  return TextRange::between(open + 1, close);
}

}  // namespace gfxasm
