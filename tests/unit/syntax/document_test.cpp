#include <doctest/doctest.h>

#include <algorithm>

#include "base/strings.h"
#include "support/syntax_samples.h"
#include "syntax/format.h"
#include "syntax/line_context.h"
#include "syntax/outline.h"
#include "syntax/ranges.h"
#include "syntax/tokens.h"

namespace gfxasm::syntax::syntax_document {
namespace {

void ask_everything(const Document& document, Offset offset) {
  const std::vector<TextRange> ranges = selection_ranges(document, offset);
  REQUIRE(ranges.front().touches(offset));
  REQUIRE(ranges.back().size() == document.text().size());
  if (const auto token = token_at(document, offset)) REQUIRE(token->range.touches(offset));
  REQUIRE(attached_comment(document, offset).size() <= document.text().size());
}

void ask_of_the_whole(const Document& document) {
  const std::vector<Token> tokens = tokens_in(document, TextRange::between(0, document.text().size()));
  REQUIRE(std::ranges::adjacent_find(tokens, [](const Token& left, const Token& right) {
            return left.range.end > right.range.begin;
          }) == tokens.end());
  for (const OutlineItem& item : outline(document))
    REQUIRE((!item.name.empty() && item.range.contains(item.name_range)));
  for (const Fold& fold : folding_ranges(document)) REQUIRE(fold.last_line < document.source()->line_count());
}

TEST_CASE("an updated document equals a fresh parse") {
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const std::vector<std::string> insertions = {
      "", "\n", "\r", "\r\n", " ", "/*", "*/", "\n.amdgpu_metadata\n", "\n.end_amdgpu_metadata\n"};
  for (int round = 0; round < 30; ++round) {
    auto document = std::make_unique<Document>(document_of(corpus_text()));
    for (int step = 0; step < 15; ++step) {
      const Offset begin = random() % (document->text().size() + 1);
      const TextEdit edit{TextRange::between(begin, begin + random() % 6),
                          random() % 2 ? broken_line(random) : insertions[random() % insertions.size()]};
      const std::string before = nodes_in(*document);
      Document next = document->edited({&edit, 1});
      INFO("round ", round, " step ", step);
      REQUIRE(nodes_in(next) == nodes_in(Document(next.source())));
      REQUIRE(nodes_in(*document) == before);
      document = std::make_unique<Document>(std::move(next));
    }
    ask_of_the_whole(*document);
  }
}

TEST_CASE("comments and metadata may run across the pieces of a long text") {
  const std::string lines = joined(std::vector(3000, std::string_view("  key: value + 1\n")), "");
  CHECK(document_of(lines).tree().statements().size() == 6000);
  CHECK(document_of("a\n/*\n" + lines + "*/\nb\n").tree().statements().size() == 3);
  CHECK(document_of("a\n.amdgpu_metadata\n" + lines + ".end_amdgpu_metadata\nb\n").tree().statements().size() == 3);
}

TEST_CASE("an updated long document equals a fresh parse") {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const std::string line = "s_nop 0 ; " + std::string(400, 'c') + "\n";
  const std::string lines = joined(std::vector(50, line), "");
  const std::vector<std::string> insertions = {
      "", "\n", lines, "\n/*", "\n*/", "\n.amdgpu_metadata\n", "\n.end_amdgpu_metadata\n"};
  for (int round = 0; round < 25; ++round) {
    auto document = std::make_unique<Document>(document_of(lines + lines + lines + lines));
    for (int step = 0; step < 10; ++step) {
      const Offset begin = random() % (document->text().size() + 1);
      // Pieces end with lines, so edits that start there are the delicate ones.
      const Offset start = random() % 2 ? begin : begin - begin % (40 * line.size());
      const TextEdit edit{TextRange::between(start, start + random() % (random() % 4 ? 3 : 30000)),
                          insertions[random() % insertions.size()]};
      document = std::make_unique<Document>(document->edited({&edit, 1}));
      INFO("round ", round, " step ", step);
      REQUIRE((nodes_in(*document) == nodes_in(Document(document->source()))));
    }
  }
}

TEST_CASE("edits apply one after the other") {
  const std::vector<TextEdit> edits = {{{0, 1}, "s_nop"}, {{6, 7}, "2"}, {{90, 99}, "\n"}};
  CHECK(document_of("a 1").edited(edits).text() == "s_nop 2\n");
}

TEST_CASE("every syntax feature answers at every offset of broken lines") {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 400; ++round) {
    const std::string line = broken_line(random);
    const Document document = document_of(line + "\n" + broken_line(random));
    INFO(document.text());
    ask_of_the_whole(document);
    for (Offset offset = 0; offset <= line.size(); ++offset) {
      ask_everything(document, offset);
      const LineContext context = line_context(line, offset);
      REQUIRE(context.replaced.touches(offset));
      if (context.part) REQUIRE(context.statement.parts.at(*context.part).range.touches(offset));
    }
  }
}

TEST_CASE("deep nesting overflows no stack in the syntax layer") {
  for (const std::string_view piece : {"(", "-", "1+", "v[", "f(", "\\a", "}", "\n.if 1",
                                       "\n.macro m a\nl\\a:", "\n.endr", "\n.amdgpu_metadata", "\n/*"}) {
    INFO(piece);
    // A longer line would not be parsed.
    const size_t count = piece[0] == '\n' ? 30000 : 8000 / piece.size();
    const Document document = document_of("m " + joined(std::vector(count, piece), ""));
    const auto end = static_cast<Offset>(document.text().size());
    const TextEdit edit{{end, end}, "1"};
    const Document next = document.edited({&edit, 1});
    ask_of_the_whole(next);
    ask_everything(next, end);
    CHECK(same_tokens(next, document_of(apply_together(next.text(), format(next, {})))));
    if (piece[0] != '\n') CHECK(line_context(next.text(), end).statement.mnemonic.text == "m");
  }
}

TEST_CASE("blocks pair up around unclosed and stray directives") {
  const Document document =
      document_of(".if a\n.macro m x, y=1\n.endif\n.rept 2\nnop\n.endm\n.else\n.endr\n.endif\n.amdhsa_kernel k\n");
  const std::vector<Block>& blocks = document.blocks().all();
  REQUIRE(blocks.size() == 4);
  CHECK(blocks[0].range.in(document.text()).ends_with(".endr\n.endif"));
  CHECK(blocks[0].branches.size() == 1);
  CHECK(blocks[1].parameters.at(1).range.in(document.text()) == "y=1");
  CHECK(blocks[2].range.in(document.text()) == ".rept 2\nnop");
  CHECK(!blocks[2].closing);
  CHECK(document.blocks().at(document.text().find("nop")) == &blocks[2]);
  CHECK(document.blocks().macro_at(document.text().find("nop")) == &blocks[1]);
  CHECK(document.blocks().at(blocks[0].range.end) == nullptr);
  CHECK(document.blocks().at(document.text().size())->name.in(document.text()) == "k");
}

}  // namespace
}  // namespace gfxasm::syntax::syntax_document
