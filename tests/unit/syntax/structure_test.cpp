#include <doctest/doctest.h>

#include "support/syntax_samples.h"
#include "syntax/outline.h"
#include "syntax/ranges.h"
#include "syntax/tokens.h"

namespace gfxasm::syntax::syntax_structure {
namespace {

const std::string kernel = R"(/* Loads
 * a row. */
// Clobbers nothing.
.macro load dst:req, size=4
  n = 1
  global_load_b\size v[\dst], off offset:n
.endm
.set n, 2 + 3 * 4 ; lanes
n = 5
k:
1: s_branch 1f
.Lloop:
.if n
  s_branch 1b
.else
1: s_endpgm
.endif
.amdhsa_kernel k
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.kernels:
  - .args:
      - .name: p
    .name: k
    .symbol: 'k.kd'
.end_amdgpu_metadata
)";

std::string names_in(const std::vector<OutlineItem>& items) {
  std::string text;
  for (const OutlineItem& item : items)
    text += item.name + (item.children.empty() ? " " : "{ " + names_in(item.children) + "} ");
  return text;
}

TEST_CASE("the outline nests what kernels and macros and metadata hold") {
  const std::vector<OutlineItem> items = outline(document_of(kernel));
  REQUIRE(names_in(items) == "load{ n } n k{ .Lloop } k .amdgpu_metadata{ k } ");
  CHECK(items[0].detail == "dst:req, size=4");
  CHECK(items[1].detail == "2 + 3 * 4");
  CHECK(items[2].kind == OutlineKind::Kernel);
  CHECK(items[3].kind == OutlineKind::Descriptor);
  CHECK(items[4].children[0].name_range.begin == kernel.find(".name: k") + 7);
  CHECK(outline(document_of(".type f,@function\nf:\n")).at(0).kind == OutlineKind::Function);
}

TEST_CASE("comments and blocks and labels fold") {
  using enum FoldKind;
  const std::vector<Fold> expected = {{Comment, 0, 2}, {Block, 3, 5},   {Label, 11, 25},
                                      {Block, 12, 13}, {Block, 14, 15}, {Block, 19, 24}};
  CHECK(folding_ranges(document_of(kernel)) == expected);
}

TEST_CASE("a selection grows from the token to the text") {
  std::vector<std::string> texts;
  for (const TextRange range : selection_ranges(document_of(kernel), kernel.find("\\dst")))
    texts.emplace_back(range.in(kernel));
  REQUIRE(texts.size() == 6);
  CHECK(texts[0] == "\\dst");
  CHECK(texts[1] == "v[\\dst]");
  CHECK(texts[4].starts_with(".macro"));
}

TEST_CASE("the comment of a definition is found") {
  const Document document = document_of(kernel);
  CHECK(attached_comment(document, kernel.find("load dst")) == "Loads\na row.\nClobbers nothing.");
  CHECK(attached_comment(document, kernel.find("n, 2")) == "lanes");
  CHECK(attached_comment(document, kernel.find("n = 5")).empty());
}

TEST_CASE("tokens are classified by where they stand") {
  using enum TokenKind;
  const Document document = document_of(kernel);
  const std::vector<std::pair<std::string, TokenKind>> cases = {{"/* Loads", Comment},
                                                                {".macro", Directive},
                                                                {"load dst", MacroDefinition},
                                                                {"dst:", ParameterDefinition},
                                                                {"global_", Mnemonic},
                                                                {"\\size", ParameterUse},
                                                                {"v[", Register},
                                                                {"offset:", Modifier},
                                                                {"n = 5", SymbolDefinition},
                                                                {"n\n  s_branch", SymbolUse},
                                                                {".Lloop", LabelDefinition},
                                                                {"1:", NumericLabel},
                                                                {"1f", NumericLabelReference},
                                                                {"5", Number}};
  for (const auto& each : cases)
    CHECK_MESSAGE(token_at(document, kernel.find(each.first)).value().kind == each.second, each.first);

  const Token pasted = token_at(document, kernel.find("\\size")).value();
  CHECK(pasted.is_pasted);
  CHECK(pasted.whole.in(kernel) == "global_load_b\\size");
  CHECK(pasted.parameter.value().begin == kernel.find("size=4"));
}

TEST_CASE("a string is split only at real parameters") {
  const std::string text = ".irp n, 1\n.error \"\\n \\tab\"\n.endr\n.include \"a.inc\"";
  const Document document = document_of(text);
  CHECK(token_at(document, text.find("\\n")).value().kind == TokenKind::ParameterUse);
  CHECK(token_at(document, text.find("\\tab")).value().kind == TokenKind::String);
  const Token path = token_at(document, text.find("a.inc")).value();
  CHECK(path.kind == TokenKind::IncludePath);
  CHECK(path.range.in(text) == "a.inc");
}

}  // namespace
}  // namespace gfxasm::syntax::syntax_structure
