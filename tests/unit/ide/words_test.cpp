#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "ide/hover.h"
#include "ide/inlay_hints.h"
#include "ide/words/spell_out.h"
#include "lint/revision.h"
#include "support/check.h"
#include "support/lsp_client.h"

namespace gfxasm::test::ide_words {
namespace {

using Labels = std::vector<std::string>;

Labels instruction_hints(const std::string& source) {
  Snapshot snapshot(analyse("gfx942", source));
  Labels labels;
  for (const InlayHint& hint :
       inlay_hints(snapshot, snapshot.analysis().file, TextRange::between(0, source.size()), {})) {
    if (hint.kind == HintKind::Instruction) labels.push_back(hint.label);
  }
  return labels;
}

std::string hover_text(std::string source) {
  const Offset cursor = take_cursor(source);
  Snapshot snapshot(analyse("gfx942", source));
  const std::optional<Hover> hover = hover_at(snapshot, {snapshot.analysis().file, cursor});
  return hover ? to_plain_text(hover->page) : "";
}

/// At the cursor if there is one, and otherwise over all of the text. Empty if nothing is offered.
std::string spelled_out(std::string source) {
  const bool has_cursor = contains(source, "<|>");
  const Offset cursor = has_cursor ? take_cursor(source) : 0;
  Snapshot snapshot(analyse("gfx942", source));
  const SourcePtr file = snapshot.analysis().file;
  const std::vector<WordRun> runs =
      word_runs_at(snapshot, {file, TextRange::between(cursor, has_cursor ? cursor : source.size())});
  const Settings options;
  const Files files;
  Configs configs(files, "");
  const std::optional<SpelledOut> result =
      spell_out(runs, file, snapshot.analysis(), {options, configs, files, assembler()});
  if (!result) return "";
  Revision revision(file);
  revision.apply(result->edits);
  return revision.current->text();
}

TEST_CASE("words in code have hints and a table has none") {
  CHECK(instruction_hints(".long 0xBF800001, 0xBF800002\n.long 0x7E0002FF\n.long 0x12345\n.long 0xBF810000\n"
                          "table: .long 1, 2, 3\n.rodata\n.long 0xBF810000\n") ==
        Labels{"s_nop 1; s_nop 2", "v_mov_b32_e32 v0, 0x12345", "s_endpgm"});
  CHECK(instruction_hints("s_branch .Lover\n.long 1, 2\n.Lover: s_endpgm\n").empty());
  CHECK(instruction_hints("s_endpgm\n.long 0x7E000280, 0xBF810000\n").empty());
  CHECK(instruction_hints("s_branch .Lover\n.long 0xBE9B0002\n.Lover: s_endpgm\n") == Labels{"s_mov_b32 s27, s2"});
}

TEST_CASE("hover on a word shows the instruction that it is part of") {
  CHECK(contains(hover_text(".long 0xBF800001, 0x7E0002FF, 0x12<|>345\n"), "v_mov_b32_e32 v0, 0x12345"));
  CHECK(contains(hover_text(".macro m\n.long 0xBF81<|>0000\n.endm\nm\n"), "s_endpgm"));
  CHECK_FALSE(contains(hover_text("s_endpgm\n.long <|>1\n"), "v_cndmask"));
}

TEST_CASE("words become instructions with their layout and comments kept") {
  CHECK(spelled_out("k: .long 0xBF800001\r\n\t.long 0xBF800002, 0x7E0002FF // two\r\n\t.long 0x12345\r\n"
                    "\t.long 0xBF810000\r\n.long 7") ==
        "k: s_nop 1\r\n\ts_nop 2\r\n\tv_mov_b32_e32 v0, 0x12345 // two\r\n\ts_endpgm\r\n.long 7");
  CHECK(spelled_out(".long 0xBF800001\n.long 0x7E0002FF\n.long 0x12<|>345 ; literal\n") ==
        ".long 0xBF800001\nv_mov_b32_e32 v0, 0x12345\n; literal\n");
}

TEST_CASE("words stay where an instruction would mean something else") {
  // A wait with bits that its printed form leaves out.
  CHECK(spelled_out(".long 0xBF8C3F80, 0xBF810000\n") == ".long 0xBF8C3F80\ns_endpgm\n");
  CHECK(spelled_out(".macro s_nop n\n.endm\n.long 0xBF800001\n").empty());
  CHECK(spelled_out("N = 1\n.long 0xBF800000 + N\n").empty());
  CHECK(spelled_out(".rept 2\n.long 0xBF800000\n.endr\n").empty());
  CHECK(spelled_out(".long 0x7E0002FF\nliteral: .long 0x12345\n").empty());
}

TEST_CASE("an editor is offered the instructions") {
  const std::string uri = "file:///words/k.s";
  LspClient client;
  client.initialize(Json::object(), {{"target", "gfx942"}});
  client.open(uri, ".long 0xBF810000\n");
  const Json actions = client.request("textDocument/codeAction", {{"textDocument", {{"uri", uri}}},
                                                                  {"range", client.range_of(uri, "0xBF")},
                                                                  {"context", {{"diagnostics", Json::array()}}}});
  REQUIRE(actions.size() == 1);
  CHECK(actions[0]["kind"] == "refactor.rewrite");
  CHECK(actions[0]["edit"]["changes"][uri][0]["newText"] == "s_endpgm");
}

}  // namespace
}  // namespace gfxasm::test::ide_words
