#include "ide/typing/typed_line.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/directives.h"

namespace gfxasm::typing {
namespace {

constexpr size_t line_limit_bytes = 16384;

std::string_view closer_of(std::string_view name) {
  if (name == ".amd_kernel_code_t") return ".end_amd_kernel_code_t";
  const isa::Directive* const directive = isa::find_directive(name);
  return directive == nullptr ? "" : directive->closer;
}

void follow_directive(std::string_view text, TextRange statement, TypedLine& line) {
  std::string name = lower_case(word_from(text, statement.begin).in(text));
  if (name == ".endmacro") name = ".endm";
  if (name == ".altmacro" || name == ".noaltmacro") line.is_alternate = name == ".altmacro";
  const auto closed = std::ranges::find(line.blocks.rbegin(), line.blocks.rend(), name, &OpenBlock::closer);
  if (closed != line.blocks.rend()) {
    line.blocks.erase(std::prev(closed.base()), line.blocks.end());
  } else if (const std::string_view closer = closer_of(name); !closer.empty()) {
    line.blocks.push_back({closer, statement});
  }
}

}  // namespace

bool TypedLine::is_inside(std::string_view closer) const {
  return std::ranges::count(blocks, closer, &OpenBlock::closer) > 0;
}

std::string_view TypedLine::before_word() const {
  return trimmed(std::string_view(text).substr(0, context.replaced.begin));
}

std::string_view TypedLine::after_word() const {
  return trimmed(std::string_view(text).substr(context.replaced.end));
}

std::optional<TypedLine> typed_line(const SourcePtr& file, Offset offset) {
  const std::string_view text = file->text();
  TypedLine line{.file = file};
  for_each_statement(text, 0, [&](const StatementExtent& extent) {
    if (extent.comment.end >= offset) return false;
    line.begin = extent.comment.end + 1;
    const TextRange statement = without_labels(text, extent.range);
    if (!statement.empty() && text[statement.begin] == '.') follow_directive(text, statement, line);
    return true;
  });
  const size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
  if (end - line.begin > line_limit_bytes) return std::nullopt;
  line.text = text.substr(line.begin, end - line.begin);
  std::ranges::replace_if(line.text, is_line_end, ' ');
  line.cursor = offset - line.begin;
  line.context = syntax::line_context(line.text, line.cursor);
  return line;
}

BlockBody innermost_body(const TypedLine& line) {
  const std::string_view text = line.file->text();
  const OpenBlock& block = line.blocks.back();
  const std::string_view opener = word_from(text, block.opening.begin).in(text);
  BlockBody body;
  for_each_statement(text, block.opening.end, [&](const StatementExtent& extent) {
    if (extent.range.empty() || TextRange{extent.range.begin, extent.comment.end}.touches(line.begin + line.cursor))
      return true;
    const std::string_view word = word_from(text, extent.range.begin).in(text);
    body.is_closed = equal_ignoring_case(word, block.closer);
    if (body.is_closed || word == opener) return false;
    body.statements.push_back(extent.range);
    return true;
  });
  return body;
}

}  // namespace gfxasm::typing
