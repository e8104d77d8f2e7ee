#include "program/expression.h"

#include <algorithm>
#include <array>
#include <limits>

#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

using Value = std::optional<std::int64_t>;
using Bits = std::uint64_t;

constexpr int deepest_nesting = 200;

Value truth(bool holds) {
  return holds ? -1 : 0;
}

bool can_divide(std::int64_t left, std::int64_t right) {
  return right != 0 && (right != -1 || left != std::numeric_limits<std::int64_t>::min());
}

struct Operator {
  std::string_view text;
  int precedence;
  Value (*apply)(std::int64_t left, std::int64_t right);
};

/// As in `getGNUBinOpPrecedence` of LLVM 22's AsmParser.cpp. An operator comes before those that start it.
constexpr auto operators = std::to_array<Operator>({
    {"||", 1, [](auto left, auto right) -> Value { return left != 0 || right != 0; }},
    {"&&", 2, [](auto left, auto right) -> Value { return left != 0 && right != 0; }},
    {"<<", 6, [](auto left, auto right) { return Bits(right) < 64 ? Value(Bits(left) << right) : Value(); }},
    {">>", 6, [](auto left, auto right) { return Bits(right) < 64 ? Value(Bits(left) >> right) : Value(); }},
    {"==", 3, [](auto left, auto right) { return truth(left == right); }},
    {"!=", 3, [](auto left, auto right) { return truth(left != right); }},
    {"<>", 3, [](auto left, auto right) { return truth(left != right); }},
    {"<=", 3, [](auto left, auto right) { return truth(left <= right); }},
    {">=", 3, [](auto left, auto right) { return truth(left >= right); }},
    {"<", 3, [](auto left, auto right) { return truth(left < right); }},
    {">", 3, [](auto left, auto right) { return truth(left > right); }},
    {"+", 4, [](auto left, auto right) -> Value { return Bits(left) + Bits(right); }},
    {"-", 4, [](auto left, auto right) -> Value { return Bits(left) - Bits(right); }},
    {"|", 5, [](auto left, auto right) -> Value { return left | right; }},
    {"!", 5, [](auto left, auto right) -> Value { return left | ~right; }},
    {"^", 5, [](auto left, auto right) -> Value { return left ^ right; }},
    {"&", 5, [](auto left, auto right) -> Value { return left & right; }},
    {"*", 6, [](auto left, auto right) -> Value { return Bits(left) * Bits(right); }},
    {"/", 6, [](auto left, auto right) { return can_divide(left, right) ? Value(left / right) : Value(); }},
    {"%", 6, [](auto left, auto right) { return can_divide(left, right) ? Value(left % right) : Value(); }},
});

/// One step of a function that AMDGPU adds to expressions.
Value apply_function(std::string_view name, std::int64_t left, std::int64_t right) {
  if (name == "max") return std::max(left, right);
  if (name == "or") return left | right;
  if (name == "alignto" && left >= 0 && right > 0) return (Bits(left) + Bits(right) - 1) / Bits(right) * Bits(right);
  return std::nullopt;
}

class Evaluator {
 public:
  Evaluator(std::string_view text, const SymbolValues& values) : text_(text), values_(values) {}

  Value whole() {
    const Value value = expression(1, 0);
    return rest().empty() ? value : std::nullopt;
  }

 private:
  std::string_view rest() {
    offset_ = skip_blanks(text_, offset_);
    return text_.substr(offset_);
  }

  bool take(char character) {
    const bool is_next = rest().starts_with(character);
    if (is_next) ++offset_;
    return is_next;
  }

  Value expression(int least_precedence, int depth) {
    Value left = term(depth);
    while (left && !rest().empty()) {
      const std::string_view ahead = rest();
      const auto* const next =
          std::ranges::find_if(operators, [&](const Operator& each) { return ahead.starts_with(each.text); });
      if (next == operators.end() || next->precedence < least_precedence) break;
      offset_ += next->text.size();
      const Value right = expression(next->precedence + 1, depth + 1);
      left = right ? next->apply(*left, *right) : std::nullopt;
    }
    return left;
  }

  Value term(int depth) {
    if (depth > deepest_nesting || rest().empty()) return std::nullopt;
    const char first = text_[offset_];
    if (is_word_character(first)) return word(depth);
    ++offset_;
    if (first == '\'') return character();
    if (first == '(' || first == '[') {
      const Value value = expression(1, depth + 1);
      return take(first == '(' ? ')' : ']') ? value : std::nullopt;
    }
    const Value value = term(depth + 1);
    if (!value) return std::nullopt;
    switch (first) {
      case '+': return value;
      case '-': return -Bits(*value);
      case '~': return ~*value;
      case '!': return *value == 0;
      default: return std::nullopt;
    }
  }

  Value character() {
    const std::string_view ahead = text_.substr(offset_);
    if (ahead.size() < 2 || ahead[0] == '\\' || ahead[1] != '\'') return std::nullopt;
    offset_ += 2;
    return ahead[0];
  }

  Value word(int depth) {
    const TextRange range = word_from(text_, offset_);
    const std::string_view name = range.in(text_);
    offset_ = range.end;
    // LLVM passes over C's suffixes.
    if (is_digit(name[0])) return parse_integer(name.substr(0, name.find_last_not_of("uUlL") + 1));
    if (!take('(')) return values_ ? values_(range) : std::nullopt;
    Value value = expression(1, depth + 1);
    if (name != "max" && name != "or" && !rest().starts_with(',')) return std::nullopt;
    while (value && take(',')) {
      const Value next = expression(1, depth + 1);
      value = next ? apply_function(name, *value, *next) : std::nullopt;
    }
    return take(')') ? value : std::nullopt;
  }

  std::string_view text_;
  const SymbolValues& values_;
  Offset offset_ = 0;
};

}  // namespace

std::optional<std::int64_t> evaluate(std::string_view text, const SymbolValues& values) {
  return Evaluator(text, values).whole();
}

std::optional<std::int64_t> evaluate(const Program& program, UseIndex& uses, Span span) {
  return evaluate(program.text(span), [&](TextRange name) -> Value {
    const auto found = uses.uses_in({span.buffer, name.shifted(span.range.begin)});
    return found.empty() || found.front()->state != UseState::Value ? Value() : Value(found.front()->value);
  });
}

}  // namespace gfxasm
