#include "ide/statement_walk.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "program/macro_arguments.h"

namespace gfxasm {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool is_conditional(std::string_view name) {
  return is_among(name, {".else", ".elseif", ".endif"}) ||
         (name.starts_with(".if") && is_among(name.substr(3), {"", "eq", "ge", "gt", "le", "lt", "ne", "b", "nb", "c",
                                                               "nc", "eqs", "nes", "def", "ndef", "notdef"}));
}

/// The assembler makes a buffer for `.incbin` too, and reads no statement of it.
bool is_binary(const Program& program, Index buffer) {
  const std::string_view call = buffer == 0 ? "" : program.text(program.buffers[buffer].call);
  return program.buffers[buffer].kind == BufferKind::File &&
         equal_ignoring_case(word_from(call, 0).in(call), ".incbin");
}

}  // namespace

class StatementWalk::Reader {
 public:
  Reader(const StatementWalk& walk, Index buffer)
      : walk_(walk), buffer_(buffer), text_(walk.program_.buffer_text(buffer)) {
    if (text_.starts_with(utf8_byte_order_mark)) next_ = utf8_byte_order_mark.size();
  }

  std::vector<WalkedStatement> statements() && {
    while (next_ < text_.size()) {
      const StatementExtent line = scan_statement(text_, next_);
      next_ = line.comment.end + 1;
      if (!line.range.empty()) read(line.range);
    }
    return std::move(statements_);
  }

 private:
  std::string_view first_word(TextRange range) const { return word_from(text_, range.begin).in(text_); }

  void add(Outcome outcome, TextRange range, Index child = no_index) {
    statements_.push_back({outcome, {buffer_, range}, child});
    if (outcome == Outcome::Exit || outcome == Outcome::End) next_ = text_.size();
  }

  void read(TextRange statement) {
    if (is_skipped(statement.begin)) return add(Outcome::Skipped, statement);
    if (const Offset end = label_end(statement); end != statement.begin) {
      add(Outcome::Label, {statement.begin, end});
      next_ = end;
    } else if (const Index child = child_at(statement.begin); child != no_index) {
      add(Outcome::Call, statement, child);
      if (walk_.program_.buffers[child].kind > BufferKind::Macro)
        go_past_line_at(repetition_body(text_, statement).end);
    } else if (text_[statement.begin] == '.' && !is_assignment(statement)) {
      read_directive(statement);
    } else {
      add(Outcome::Code, statement);
    }
  }

  void read_directive(TextRange statement) {
    const std::string name = lower_case(first_word(statement));
    if (is_conditional(name)) return;
    if (is_among(name, {".exitm", ".endm", ".endmacro", ".endr"}) && buffer_ != 0) return add(Outcome::Exit, statement);
    if (name == ".end") return add(Outcome::End, statement);
    const bool is_control =
        is_among(name, {".macro", ".purgem", ".altmacro", ".noaltmacro", ".macros_on", ".macros_off"});
    add(is_control ? Outcome::Control : Outcome::Code, statement);
    if (name == ".macro") pass_macro_body();
    if (is_among(name, {".amdgpu_metadata", ".amdgpu_pal_metadata", ".amd_amdgpu_hsa_metadata"}))
      read_yaml(".end_" + name.substr(1));
  }

  bool is_skipped(Offset offset) const {
    const auto after = std::ranges::upper_bound(walk_.inactive_, Span{buffer_, {offset, no_index}});
    if (after != walk_.inactive_.begin() && std::prev(after)->contains({buffer_, {offset, offset + 1}})) return true;
    // LLVM passes over a line that starts with a number unseen, so only the lack of its label tells.
    const TextRange word = word_from(text_, offset);
    return is_digit(text_[offset]) && text_.substr(skip_blanks(text_, word.end)).starts_with(':') &&
           !walk_.numeric_labels_.contains({buffer_, word});
  }

  bool is_assignment(TextRange statement) const {
    const std::string_view rest = text_.substr(skip_blanks(text_, word_from(text_, statement.begin).end));
    return rest.starts_with('=') && !rest.starts_with("==");
  }

  /// The start of the statement if it has no label.
  Offset label_end(TextRange statement) const {
    Offset end = statement.begin;
    if (text_[end] == '"') {
      end = quoted_part(text_, statement).value_or(statement).end + 1;
    } else {
      while (end < statement.end && (is_word_character(text_[end]) || text_[end] == '?')) ++end;
    }
    const Offset colon = skip_blanks(text_, end);
    return end > statement.begin && colon < statement.end && text_[colon] == ':' ? colon + 1 : statement.begin;
  }

  Index child_at(Offset offset) const {
    const auto found = std::ranges::lower_bound(walk_.calls_, std::pair(Span{buffer_, {offset, offset}}, Index{0}));
    const bool is_here =
        found != walk_.calls_.end() && found->first.buffer == buffer_ && found->first.range.begin == offset;
    return is_here ? found->second : no_index;
  }

  void go_past_line_at(Offset offset) { next_ = scan_statement(text_, offset).comment.end + 1; }

  void pass_macro_body() {
    int depth = 1;
    for_each_statement(text_, next_, [&](const StatementExtent& line) {
      next_ = line.comment.end + 1;
      const std::string_view name = first_word(line.range);
      if (name == ".macro") ++depth;
      if (name == ".endm" || name == ".endmacro") --depth;
      return depth > 0;
    });
  }

  void read_yaml(std::string_view closing) {
    for_each_statement(text_, next_, [&](const StatementExtent& line) {
      if (first_word(line.range) == closing) return false;
      // The gap between the two characters of a CRLF is no line.
      if (next_ != line.comment.end || text_.substr(next_ - 1, 2) != "\r\n")
        add(Outcome::Yaml, {next_, line.range.empty() ? next_ : line.range.end});
      next_ = line.comment.end + 1;
      return true;
    });
  }

  const StatementWalk& walk_;
  Index buffer_;
  std::string_view text_;
  Offset next_ = 0;
  std::vector<WalkedStatement> statements_;
};

StatementWalk::StatementWalk(const Program& program) : program_(program), inactive_(program.inactive) {
  for (Index buffer = 1; buffer < program.buffers.size(); ++buffer) {
    if (!is_binary(program, buffer)) calls_.emplace_back(program.buffers[buffer].call, buffer);
  }
  std::ranges::sort(calls_);
  std::ranges::sort(inactive_);
  for (const SymbolDefinition& definition : program.definitions) {
    if (definition.kind == DefinitionKind::Label && !definition.span.range.empty() &&
        is_digit(program.text(definition.span)[0])) {
      numeric_labels_.insert(definition.span);
    }
  }
}

std::vector<WalkedStatement> StatementWalk::statements_of(Index buffer) const {
  if (is_binary(program_, buffer)) return {};
  return Reader(*this, buffer).statements();
}

}  // namespace gfxasm
