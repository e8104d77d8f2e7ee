#include <algorithm>

#include "fuzz/properties.h"
#include "fuzz/targets.h"
#include "syntax/format.h"
#include "syntax/line_context.h"
#include "syntax/outline.h"
#include "syntax/ranges.h"
#include "syntax/tokens.h"

namespace gfxasm::fuzz {
namespace {

void check_same_trees(const syntax::Document& updated, const syntax::Document& fresh) {
  const size_t count = fresh.tree().statements().size();
  require(updated.tree().statements().size() == count, "an updated tree has the statements of a fresh one");
  const auto is_same = [](const syntax::Node& left, const syntax::Node& right) {
    return left.kind == right.kind && left.field == right.field && left.range == right.range &&
           left.descendant_count == right.descendant_count;
  };
  Offset reached = 0;
  for (size_t index = 0; index < count; ++index) {
    const syntax::Nodes nodes = fresh.tree().nodes_of(index);
    require(std::ranges::equal(updated.tree().nodes_of(index), nodes, is_same), "an updated tree equals a fresh one");
    require(nodes[0].range.begin >= reached, "statements follow each other");
    reached = nodes[0].range.end;
    for (const syntax::Node& node : nodes) {
      require_inside(node.range, fresh.text());
      require(node.parent == nullptr || node.parent->range.contains(node.range), "a node lies in its parent");
    }
  }
}

void check_outline(const std::vector<syntax::OutlineItem>& items, TextRange around) {
  for (const syntax::OutlineItem& item : items) {
    require(!item.name.empty() && item.range.contains(item.name_range), "an item of the outline holds its name");
    require(around.contains(item.range), "an item of the outline lies in its parent");
    check_outline(item.children, item.range);
  }
}

void check_structure(const syntax::Document& document) {
  const TextRange whole = TextRange::between(0, document.text().size());
  for (const syntax::Block& block : document.blocks().all()) {
    const syntax::Block* parent = document.blocks().parent_of(block);
    require((parent != nullptr ? parent->range : whole).contains(block.range), "blocks nest");
    require(block.range.contains(block.opening) && block.range.contains(block.closing.value_or(block.opening)),
            "a block holds its directives");
  }
  check_outline(syntax::outline(document), whole);
  for (const syntax::Fold& fold : syntax::folding_ranges(document))
    require(fold.first_line < fold.last_line && fold.last_line < document.source()->line_count(), "a fold hides lines");
  Offset reached = 0;
  for (const syntax::Token& token : syntax::tokens_in(document, whole)) {
    require_inside(token.range, document.text());
    require(token.range.begin >= reached && token.whole.contains(token.range), "tokens follow each other");
    reached = token.range.end;
  }
}

void check_line_context(std::string_view line, Offset cursor) {
  const syntax::LineContext context = syntax::line_context(line, cursor);
  require_inside(context.replaced, line);
  require(context.replaced.touches(cursor), "a completion replaces what is at the cursor");
  require(context.typed == TextRange{context.replaced.begin, cursor}.in(line), "what is typed ends at the cursor");
  for (const syntax::LinePart& part : context.statement.parts) require_inside(part.range, line);
  require(!context.part || context.statement.parts.at(*context.part).range.touches(cursor),
          "the cursor is in its operand");
  for (const auto* group : {&context.call, &context.list, &context.register_range})
    require(!*group || (*group)->index < (*group)->items.size(), "brackets hold the cursor's item");
}

void check_cursor(const syntax::Document& document, Offset offset) {
  const TextRange line = document.source()->line_range(document.source()->line_of(offset));
  // No position that an editor sends lies between a CR and its LF.
  offset = std::min(offset, line.end);
  TextRange inner{offset, offset};
  for (const TextRange range : syntax::selection_ranges(document, offset)) {
    require(range.contains(inner), "a selection grows");
    inner = range;
  }
  require(inner.size() == document.text().size(), "a selection grows to the whole text");
  const std::optional<syntax::Token> token = syntax::token_at(document, offset);
  require(!token || token->range.touches(offset), "the cursor is in its token");
  require(syntax::attached_comment(document, offset).size() <= inner.size(), "a comment is no longer than the text");
  check_line_context(line.in(document.text()), offset - line.begin);
}

void check_formatting(const syntax::Document& document) {
  const syntax::FormatOptions options{.is_instruction = [](std::string_view word) { return !word.starts_with('m'); }};
  const std::vector<syntax::TextEdit> edits = syntax::format(document, options);
  Offset reached = 0;
  for (const syntax::TextEdit& edit : edits) {
    require_inside(edit.range, document.text());
    require(edit.range.begin >= reached, "edits follow each other");
    require((edit.text + std::string(edit.range.in(document.text()))).find_first_not_of(" \t") == std::string::npos,
            "formatting changes blanks alone");
    reached = edit.range.end;
  }
  if (edits.empty()) return;
  const syntax::Document tidy(make_source("k.s", syntax::apply_together(document.text(), edits)));
  require(syntax::same_tokens(document, tidy), "formatting keeps the tokens");
  require(syntax::format(tidy, options).empty(), "formatting again changes nothing");
}

}  // namespace

void fuzz_grammar(std::string_view input) {
  const std::string marked = padded(input);
  std::string_view after = marked;
  const auto up_to_mark = [&] {
    constexpr std::string_view mark = "<|>";
    std::string part(after.substr(0, after.find(mark)));
    after.remove_prefix(std::min(part.size() + mark.size(), after.size()));
    return part;
  };
  const std::string before = up_to_mark();
  const std::string removed = up_to_mark();
  const std::string inserted = up_to_mark();

  const syntax::Document old(make_source("k.s", before + removed + std::string(after)));
  const syntax::Document document = old.updated(make_source("k.s", before + inserted + std::string(after)));
  check_same_trees(document, syntax::Document(document.source()));
  check_structure(document);
  check_cursor(document, before.size());
  if (!inserted.empty()) check_cursor(document, before.size() + inserted.size());
  check_formatting(document);
}

}  // namespace gfxasm::fuzz
