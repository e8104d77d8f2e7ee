#include "ide/navigation/excerpts.h"

#include <algorithm>
#include <cstring>

#include "base/lexical.h"
#include "base/strings.h"
#include "syntax/ranges.h"

namespace gfxasm::navigation {
namespace {

int change_of_depth(std::string_view text, TextRange statement) {
  const std::string_view word = word_from(text, without_labels(text, statement).begin).in(text);
  if (!word.starts_with('.')) return 0;
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return equal_ignoring_case(word, name); });
  };
  if (is_one_of({".macro", ".rept", ".rep", ".irp", ".irpc", ".amdgpu_metadata"})) return 1;
  return is_one_of({".endm", ".endmacro", ".endr", ".end_amdgpu_metadata"}) ? -1 : 0;
}

}  // namespace

std::optional<syntax::Token> Excerpt::token_at(Offset offset) const {
  std::optional<syntax::Token> token = syntax::token_at(document, offset - base);
  if (!token) return std::nullopt;
  token->range = in_file(token->range);
  token->whole = in_file(token->whole);
  if (token->parameter) token->parameter = in_file(*token->parameter);
  return token;
}

Offset Excerpt::statement_begin(Offset offset) const {
  const syntax::Nodes nodes = document.nodes_at(offset - base);
  return nodes.empty() ? offset : base + nodes[0].range.begin;
}

std::optional<TextRange> Excerpt::parameter_named(Offset offset, std::string_view name) const {
  const std::optional<TextRange> parameter = syntax::parameter_named(document, offset - base, name);
  return parameter ? std::optional(in_file(*parameter)) : std::nullopt;
}

std::string Excerpt::comment_at(Offset offset) const {
  return syntax::attached_comment(document, offset - base);
}

Excerpts::Excerpts(SourcePtr file) : file_(std::move(file)) {
  const std::string_view text = file_->text();
  int depth = 0;
  Offset begin = 0;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    if (line.range.empty()) return true;
    if (depth == 0) parts_.push_back({{begin, begin}, line.range});
    begin = std::min<size_t>(line.comment.end + 1, text.size());
    parts_.back().range.end = begin;
    parts_.back().code.end = line.range.end;
    depth = std::max(0, depth + change_of_depth(text, line.range));
    parts_.back().is_block |= depth > 0;
    return true;
  });
  if (begin < text.size() || parts_.empty()) parts_.push_back({TextRange::between(begin, text.size()), {}});
}

size_t Excerpts::index_at(Offset offset) const {
  const auto part = std::ranges::partition_point(parts_, [&](const Part& each) { return each.range.end <= offset; });
  return std::min<size_t>(part - parts_.begin(), parts_.size() - 1);
}

Excerpt Excerpts::at(Offset offset) {
  const size_t index = index_at(offset);
  const TextRange range = parts_[index].range;
  auto found = documents_.find(index);
  if (found == documents_.end())
    found = documents_.emplace(index, make_source(file_->path(), std::string(range.in(file_->text())))).first;
  return {found->second, range.begin};
}

std::vector<TextRange> places_of(std::string_view part, std::string_view text) {
  std::vector<TextRange> places;
  for (size_t at = 0; !part.empty() && at < text.size();) {
    const void* const found = memmem(text.data() + at, text.size() - at, part.data(), part.size());
    if (found == nullptr) break;
    at = static_cast<const char*>(found) - text.data();
    places.push_back(TextRange::between(at, at + part.size()));
    at += part.size();
  }
  return places;
}

TextRange statement_on_line(std::string_view text, Offset offset) {
  while (offset > 0 && !is_line_end(text[offset - 1])) --offset;
  return without_labels(text, scan_statement(text, offset).range);
}

bool is_whole_name(std::string_view text, TextRange range) {
  if (range.begin > 0 && is_word_character(text[range.begin - 1])) return false;
  const std::string_view rest = word_from(text, range.end).in(text);
  return rest.empty() || rest == descriptor_suffix;
}

}  // namespace gfxasm::navigation
