#pragma once

#include <functional>
#include <map>

#include "program/program.h"

namespace gfxasm {

/// True for `.if` and its kin, and for `.elseif`.
bool is_condition(std::string_view statement);

/// True if `name` is a whole word of `text`.
bool holds_word(std::string_view text, std::string_view name);

/// The text that is assembled or not by the outcome of some conditions. The program must outlive it.
class ConditionalText {
 public:
  /// `counts` takes the statement of a condition.
  ConditionalText(const Program& program, std::function<bool(std::string_view)> counts)
      : program_(program), counts_(std::move(counts)) {}

  /// True if `span`, or a call or an include that led to it, stands between such a condition and its `.endif`.
  bool holds(Span span);

 private:
  const std::vector<TextRange>& blocks_in(Index buffer);

  const Program& program_;
  std::function<bool(std::string_view)> counts_;
  std::map<Index, std::vector<TextRange>> blocks_;
};

}  // namespace gfxasm
