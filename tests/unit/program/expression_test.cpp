#include "program/expression.h"

#include <doctest/doctest.h>

#include <array>
#include <random>

#include "base/format.h"
#include "support/check.h"

namespace gfxasm::test::program_expression {
namespace {

std::string random_expression(std::mt19937& random, int depth) {
  constexpr std::array binary{"||", "&&", "<<", ">>", "==", "!=", "<>", "<=", ">=", "<",
                              ">",  "+",  "-",  "|",  "!",  "^",  "&",  "*",  "/",  "%"};
  constexpr std::array terms{"0",
                             "1",
                             "7",
                             "010",
                             "0x1F",
                             "0b11",
                             "'a'",
                             "3ULL",
                             "0xffffffffffffffff",
                             "(max(2, 9, 4))",
                             "(or(1, 4))",
                             "(alignto(5, 4))"};
  constexpr std::array unary{"-", "~", "!", "+"};
  const unsigned choice = depth == 0 ? 0 : random() % 7;
  if (choice == 0) return terms[random() % terms.size()];
  const std::string left = random_expression(random, depth - 1);
  if (choice == 1) return "(" + left + ")";
  if (choice == 2) return unary[random() % unary.size()] + left;
  const char* const between = binary[random() % binary.size()];
  return formatted("{} {} {}", left, between, random_expression(random, depth - 1));
}

TEST_CASE("random expressions have the values that the assembler gives them") {
  std::mt19937 random(7);
  std::string source;
  std::vector<std::pair<std::string, std::int64_t>> expected;
  for (int attempt = 0; attempt < 1500; ++attempt) {
    const std::string text = random_expression(random, 3);
    if (const auto value = evaluate(text)) {
      source += formatted(".set n{0}, {1}\n.quad n{0}\n", expected.size(), text);
      expected.emplace_back(text, *value);
    }
  }
  REQUIRE(expected.size() > 1000);
  const Analysis analysis = analyse("gfx942", source);
  REQUIRE(analysis.program->uses.size() == expected.size());
  for (size_t index = 0; index < expected.size(); ++index) {
    CAPTURE(expected[index].first);
    CHECK(analysis.program->uses[index].value == expected[index].second);
  }
}

TEST_CASE("what is no known integer has no value") {
  for (const char* text : {"", "1 +", "(1", "1 2", "1.5", "1f", "x", "1/0", "1<<64", "(1<<63)/-1", "f(1)", "v[0:1]"}) {
    CAPTURE(text);
    CHECK_FALSE(evaluate(text));
  }
  CHECK_FALSE(evaluate(std::string(20000, '(') + "1" + std::string(20000, ')')));
}

TEST_CASE("an expression sees the value that a symbol had on its line") {
  const Analysis analysis = analyse("gfx942", "n = 1\ns_nop n /* c */ + 2\nn = 5\ns_nop n /* c */ + 2\n");
  const Program& program = *analysis.program;
  UseIndex uses(program);
  const auto operand_value = [&](size_t index) {
    Span span = program.instructions[index].span;
    span.range.begin += std::string_view("s_nop").size();
    return evaluate(program, uses, span);
  };
  CHECK(operand_value(0) == 3);
  CHECK(operand_value(1) == 7);
}

}  // namespace
}  // namespace gfxasm::test::program_expression
