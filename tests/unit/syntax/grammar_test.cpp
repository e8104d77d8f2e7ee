#include <doctest/doctest.h>
#include <tree_sitter/api.h>

#include "base/strings.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/syntax_samples.h"

extern "C" const TSLanguage* tree_sitter_amdgpu();

namespace gfxasm::syntax::syntax_grammar {
namespace {

std::string tree_of(std::string_view text) {
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  REQUIRE(ts_parser_set_language(parser.get(), tree_sitter_amdgpu()));
  const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
      ts_parser_parse_string(parser.get(), nullptr, text.data(), text.size()), ts_tree_delete);
  return std::unique_ptr<char, decltype(&free)>(ts_node_string(ts_tree_root_node(tree.get())), free).get();
}

TEST_CASE("the corpus passes on the linked runtime however it is saved") {
  REQUIRE(corpus().size() > 20);
  for (const CorpusCase& each : corpus()) {
    INFO(each.name);
    CHECK(tree_of(each.text) == each.tree);
    CHECK(tree_of("\xEF\xBB\xBF" + std::string(trimmed(each.text))) == each.tree);
    for (const char* line_end : {"\r\n", "\r"}) CHECK(tree_of(joined(split(each.text, "\n"), line_end)) == each.tree);
  }
  CHECK(tree_of("S_NOP 0 ; caf\xE9\n/* \xFF */ .ERROR \"\xE9\"") == tree_of("s_nop 0 ; cafe\n/* y */ .error \"e\""));
}

TEST_CASE("the queries load on the linked runtime") {
  for (const std::string name : {"highlights", "injections", "locals", "tags"}) {
    const std::string text = test::read_file(test::source_path("grammar/queries/" + name + ".scm"));
    std::uint32_t offset = 0;
    TSQueryError error = TSQueryErrorNone;
    TSQuery* query = ts_query_new(tree_sitter_amdgpu(), text.data(), text.size(), &offset, &error);
    REQUIRE_MESSAGE(query != nullptr, name, " at byte ", offset);
    CHECK(ts_query_pattern_count(query) > 0);
    ts_query_delete(query);
  }
}

TEST_CASE("the committed parser is not stale") {
  const test::Outcome outcome =
      test::run({"sha256sum", "--check", "src/checksums.txt"}, {.folder = test::source_path("grammar")});
  CHECK_MESSAGE(outcome.status == 0, outcome.output, "run ./dev grammar");
}

TEST_CASE("a broken line spoils only itself") {
  const std::string around = "go: v_add_f32 v0, -v1, v[a+1] clamp ; c\n.set a, (1)\n";
  const auto size = static_cast<Offset>(around.size());
  const std::string expected = nodes_in(document_of(around));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 3000; ++round) {
    const std::string line = broken_line(random) + "\n";
    INFO(line);
    const Document document = document_of(around + line + around);
    REQUIRE(nodes_in(document, {0, size}) == expected);
    REQUIRE(nodes_in(document, TextRange{0, size}.shifted(size + line.size())) == expected);
  }
}

TEST_CASE("what clang and llvm-objdump print has no error node") {
  const test::Scratch scratch;
  const std::string source = scratch.write("k.cl", R"(
    constant char text[] = "a\tb\"; \xe9";
    __attribute__((noinline)) float pick(global float* p, int i) { return p[i] * text[i]; }
    kernel void k(global float* p, global half* h, int n) {
      local float shared[64];
      const int i = __builtin_amdgcn_workitem_id_x();
      for (int j = 0; j < n; ++j) shared[i] += -__builtin_fabsf(pick(p, i + j)) * 1.5f;
      __builtin_amdgcn_s_barrier();
      p[i] = shared[n] / p[n];
      ((global _Float16*)h)[i] *= (_Float16)p[1];
    })");
  const auto output_of = [](const std::vector<std::string>& command) {
    const test::Outcome outcome = test::run(command);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
    return outcome.output;
  };
  const auto compile = [&](const std::string& chip, const char* level, const char* stage, const std::string& path) {
    return output_of({test::llvm_program("clang"), "--target=amdgcn-amd-amdhsa", "-nogpulib", "-g", "-mcpu=" + chip,
                      level, stage, source, "-o", path});
  };
  for (const char* chip : {"gfx700", "gfx942", "gfx1100", "gfx1250"})
    for (const char* level : {"-O0", "-O2"})
      CHECK_MESSAGE(Tree(compile(chip, level, "-S", "-")).faults().empty(), chip);
  compile("gfx1100", "-O2", "-c", scratch.path("k.o"));
  CHECK(Tree(output_of({test::llvm_program("llvm-objdump"), "-d", "--symbolize-operands", scratch.path("k.o")}))
            .faults()
            .empty());
}

}  // namespace
}  // namespace gfxasm::syntax::syntax_grammar
