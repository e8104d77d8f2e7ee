#include "mc/conditional_log.h"

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace gfxasm::mc {

bool ConditionalLog::opens_conditional(std::string_view name) {
  static constexpr std::array<std::string_view, 16> endings{"",   "eq", "ge", "gt",  "le",  "lt",  "ne",   "b",
                                                            "nb", "c",  "nc", "eqs", "nes", "def", "ndef", "notdef"};
  return equal_ignoring_case(name.substr(0, 3), ".if") && std::ranges::any_of(endings, [&](std::string_view ending) {
           return equal_ignoring_case(name.substr(3), ending);
         });
}

Offset ConditionalLog::indentation() const {
  return reader_.statement_begin() - (reader_.text().substr(0, reader_.statement_begin()).find_last_of("\r\n") + 1);
}

void ConditionalLog::begin_statement() {
  const Span here{reader_.buffer(), {reader_.statement_begin(), reader_.statement_begin()}};
  if (!is_accounted_for_ && previous_.buffer == here.buffer) {
    std::vector<Span>& inactive = records_.inactive;
    if (inactive.empty() || inactive.back().buffer != here.buffer ||
        inactive.back().range.end != previous_.range.begin) {
      inactive.push_back(previous_);
    }
    inactive.back().range.end = here.range.begin;
  }
  previous_ = here;
  is_accounted_for_ = false;
  if (reader_.text()[here.range.begin] != '.') return;

  const std::string_view name = reader_.statement_name();
  if (opens_conditional(name)) {
    if (open_.empty()) inactive_before_outermost_ = records_.inactive.size();
    open_.push_back({here, indentation()});
  } else if (equal_ignoring_case(name, ".endif")) {
    close();
  } else if (!equal_ignoring_case(name, ".else") && !equal_ignoring_case(name, ".elseif")) {
    return;
  }
  is_accounted_for_ = true;
}

void ConditionalLog::close() {
  if (open_.empty()) return;
  const Opening closed = open_.back();
  open_.pop_back();
  if (open_.empty() || open_.back().start.buffer != reader_.buffer()) return;
  if (closed.start.buffer != reader_.buffer() ||
      (closed.indentation != indentation() && open_.back().indentation == indentation())) {
    // Treat the outer one as closed. If every `.if` is closed in the end, it did not matter which was which.
    open_.back() = closed;
  }
}

void ConditionalLog::leave_macro_early() {
  while (!open_.empty() && open_.back().start.buffer >= reader_.buffer()) open_.pop_back();
}

void ConditionalLog::pass_over_rest() {
  const std::string_view text = reader_.text();
  size_t inner = 0;
  for_each_statement(text, reader_.statement_extent().comment.end, [&](const StatementExtent& line) {
    const std::string_view name = word_from(text, line.range.begin).in(text);
    if (opens_conditional(name)) ++inner;
    if (!equal_ignoring_case(name, ".endif")) return true;
    if (inner > 0) {
      --inner;
    } else if (!open_.empty()) {
      open_.pop_back();
    }
    return true;
  });
}

bool ConditionalLog::may_hide_text() const {
  return !open_.empty() && (ends_passing_over_ || records_.inactive.size() > inactive_before_outermost_);
}

std::vector<Span> ConditionalLog::unclosed() const {
  std::vector<Span> starts;
  for (const Opening& opening : open_) {
    // An `.if` that skips the end of its own macro ends the run there, so the outer ones never got their chance.
    if (reader_.buffer() == 0 || opening.start.buffer >= reader_.buffer())
      starts.push_back(reader_.statement_around(opening.start));
  }
  return starts;
}

}  // namespace gfxasm::mc
