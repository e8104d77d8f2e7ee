#include "diagnose/deaths.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "program/expression.h"

namespace gfxasm {
namespace {

/// A statement this long is itself the likeliest cause, and is not searched for another.
constexpr size_t long_statement_bytes = 4000;
constexpr size_t long_token_bytes = 1000;

struct ExpressionFunction {
  std::string_view name;
  size_t argument_count;
};

/// From LLVM 22's AMDGPUMCExpr.cpp, which checks these counts only in a build with assertions.
constexpr auto expression_functions =
    std::to_array<ExpressionFunction>({{"alignto", 2}, {"totalnumvgprs", 2}, {"extrasgprs", 3}, {"occupancy", 7}});

/// Looks for one cause after another in a statement. Each search that succeeds rewrites the finding.
class Autopsy {
 public:
  Autopsy(const Program& program, SymbolIndex& symbols, Finding& finding)
      : program_(program),
        symbols_(symbols),
        finding_(finding),
        buffer_(finding.statement.buffer),
        statement_(finding.statement.range),
        text_(program.buffer_text(buffer_)) {}

  /// The lexer is one token ahead, so the one at fault may start the next statement.
  bool finds_long_token() {
    const size_t next = text_.find_first_not_of(" \t\r\n", scan_statement(text_, statement_.begin).comment.end);
    const size_t end = next == std::string_view::npos ? statement_.end : next + 1;
    for (Offset at = statement_.begin; at < end;) {
      const bool is_null = text_[at] == '\0';
      const TextRange token = is_null
                                  ? TextRange::between(at, std::min(text_.find_first_not_of('\0', at), text_.size()))
                                  : word_from(text_, at);
      if (token.size() > long_token_bytes && (is_null || is_digit(text_[at]))) {
        finding_.statement = statement_around(program_, {buffer_, token});
        return blame(token, is_null ? formatted("LLVM's assembler crashes on these {} null characters; the file may be "
                                                "damaged",
                                                token.size())
                                    : formatted("this number has {} digits, which is too long for LLVM's assembler to "
                                                "read; a value has at most 64 bits",
                                                token.size()));
      }
      at = std::max(token.end, at + 1);
    }
    return false;
  }

  bool finds_bad_call() {
    for (Offset at = statement_.begin; at < statement_.end; at = word_from(text_, at).end + 1) {
      const TextRange name = word_from(text_, at);
      const auto* const function = std::ranges::find(expression_functions, name.in(text_), &ExpressionFunction::name);
      const Offset open = skip_blanks(text_, name.end);
      if (function == expression_functions.end() || open >= statement_.end || text_[open] != '(') continue;
      const std::vector<TextRange> arguments = arguments_from(open);
      if (arguments.size() != function->argument_count) {
        return blame({name.begin, std::min(arguments.back().end + 1, statement_.end)},
                     formatted("'{}' takes {} arguments, and LLVM's assembler crashes when it gets {}", function->name,
                               function->argument_count, arguments.size()));
      }
      if (function->name == "alignto" && value_of(arguments[1]) == 0)
        return blame(arguments[1], "'alignto' cannot align to 0: LLVM's assembler crashes with a division by zero");
    }
    return false;
  }

  bool finds_divisor(std::int64_t divisor, std::string_view message) {
    for (Offset at = statement_.begin; at < statement_.end; at = skip_blanks(text_, at + 1)) {
      if (text_[at] != '/' && text_[at] != '%') continue;
      const TextRange term = term_from(skip_blanks(text_, at + 1));
      if (value_of(term) == divisor) return blame(term, std::string(message));
    }
    return false;
  }

  bool finds_redeclaration(std::string_view last_words) {
    const std::vector<TextRange> parts = split_statement(text_, statement_);
    if (!contains(last_words, "redeclared as different type") || parts.size() < 2) return false;
    return blame(parts[1], formatted("'{}' is already declared with another size, alignment or kind, so LLVM's "
                                     "assembler gives up",
                                     parts[1].in(text_)));
  }

 private:
  bool blame(TextRange place, std::string message) {
    finding_.place = {buffer_, place};
    finding_.message = std::move(message);
    return true;
  }

  /// Never empty. The last ends at the parenthesis that closes the one at `open`, or else with the statement.
  std::vector<TextRange> arguments_from(Offset open) const {
    std::vector<TextRange> arguments{{skip_blanks(text_, open + 1), statement_.end}};
    int depth = 0;
    for (Offset at = open + 1; at < statement_.end && depth >= 0; ++at) {
      depth += text_[at] == '(' ? 1 : text_[at] == ')' ? -1 : 0;
      if (depth < 0 || (depth == 0 && text_[at] == ',')) arguments.back().end = at;
      if (depth == 0 && text_[at] == ',') arguments.push_back({skip_blanks(text_, at + 1), statement_.end});
    }
    for (TextRange& argument : arguments) argument.begin = std::min(argument.begin, argument.end);
    return arguments;
  }

  TextRange term_from(Offset begin) const {
    const std::string_view text = text_.substr(0, statement_.end);
    const size_t at = text.find_first_not_of("+-~! \t", begin);
    if (at == std::string_view::npos) return {};
    return {begin,
            text[at] == '(' ? std::min(arguments_from(at).back().end + 1, statement_.end) : word_from(text, at).end};
  }

  /// A symbol that is defined only later has its value too, since layout sees it.
  std::optional<std::int64_t> value_of(TextRange range) {
    const std::string_view expression = range.in(text_);
    return evaluate(expression, [&](TextRange name) -> std::optional<std::int64_t> {
      const std::optional<Index> symbol = symbols_.find(name.in(expression));
      if (!symbol || program_.symbols[*symbol].first_definition == no_index) return std::nullopt;
      const SymbolDefinition* definition = symbols_.definition_at(name.in(expression), {buffer_, statement_});
      if (definition == nullptr) definition = &program_.definitions[program_.symbols[*symbol].first_definition];
      return definition->kind == DefinitionKind::Constant ? std::optional(definition->value) : std::nullopt;
    });
  }

  const Program& program_;
  SymbolIndex& symbols_;
  Finding& finding_;
  Index buffer_;
  TextRange statement_;
  std::string_view text_;
};

bool finds_cause(const Program& program, SymbolIndex& symbols, const Fault& fault, Finding& finding) {
  const std::string_view message = program.string(fault.message);
  Autopsy autopsy(program, symbols, finding);
  if (autopsy.finds_long_token()) return true;
  if (fault.kind == FaultKind::Timeout) return false;
  if (finding.statement.range.size() > long_statement_bytes) {
    if (!contains(message, "segmentation fault")) return false;
    finding.message = "this expression has so many terms that it crashes LLVM's assembler";
    return true;
  }
  return autopsy.finds_redeclaration(message) || autopsy.finds_bad_call() ||
         (contains(message, "overflows") &&
          autopsy.finds_divisor(-1,
                                "dividing the lowest 64-bit number by -1 overflows, which crashes LLVM's assembler"));
}

}  // namespace

void explain_death(const Program& program, SymbolIndex& symbols, const Fault& fault, Finding& finding) {
  const std::string_view message = program.string(fault.message);
  const std::string_view name = word_from(program.text(fault.statement), 0).in(program.text(fault.statement));
  if (finds_cause(program, symbols, fault, finding)) return;
  if (name.ends_with("_metadata") && contains(message, "segmentation fault"))
    finding.message = "this metadata crashes LLVM's assembler, as YAML does that nests thousands of levels deep";
  if (name != ".amdhsa_kernel") return;
  // To LLVM, a whole descriptor is one statement.
  const std::string_view text = program.buffer_text(fault.statement.buffer);
  for_each_statement(text, fault.statement.range.end, [&](const StatementExtent& line) {
    Finding on_field = finding;
    on_field.place = on_field.statement = {fault.statement.buffer, line.range};
    if (line.range.empty() || !finds_cause(program, symbols, fault, on_field))
      return line.range.in(text) != ".end_amdhsa_kernel";
    finding = std::move(on_field);
    return false;
  });
}

bool explain_division_by_zero(const Program& program, SymbolIndex& symbols, Finding& finding) {
  return finding.statement.range.size() <= long_statement_bytes &&
         Autopsy(program, symbols, finding).finds_divisor(0, "this is a division by zero, which has no value");
}

}  // namespace gfxasm
