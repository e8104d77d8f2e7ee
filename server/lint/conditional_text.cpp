#include "lint/conditional_text.h"

#include <algorithm>
#include <optional>

#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {

bool is_condition(std::string_view statement) {
  return equal_ignoring_case(statement.substr(0, 3), ".if") || equal_ignoring_case(statement.substr(0, 7), ".elseif");
}

bool holds_word(std::string_view text, std::string_view name) {
  for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if (word_around(text, at).size() == name.size()) return true;
  }
  return false;
}

const std::vector<TextRange>& ConditionalText::blocks_in(Index buffer) {
  const auto [entry, is_new] = blocks_.try_emplace(buffer);
  std::vector<TextRange>& blocks = entry->second;
  if (!is_new) return blocks;
  const std::string_view text = program_.buffer_text(buffer);
  // For each open conditional, where its first condition that counts starts.
  std::vector<std::optional<Offset>> open;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    const std::string_view statement = line.range.in(text);
    if (equal_ignoring_case(statement.substr(0, 3), ".if")) open.emplace_back();
    if (open.empty()) return true;
    std::optional<Offset>& begin = open.back();
    if (!begin && is_condition(statement) && counts_(statement)) begin = line.range.begin;
    if (!equal_ignoring_case(statement, ".endif")) return true;
    if (begin) blocks.push_back({*begin, line.range.end});
    open.pop_back();
    return true;
  });
  return blocks;
}

bool ConditionalText::holds(Span span) {
  for (; span; span = program_.buffers[span.buffer].call) {
    if (std::ranges::any_of(blocks_in(span.buffer), [&](TextRange block) { return block.contains(span.range); }))
      return true;
  }
  return false;
}

}  // namespace gfxasm
