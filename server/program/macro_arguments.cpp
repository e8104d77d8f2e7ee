#include "program/macro_arguments.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

/// Spaces around these do not end an argument. `%` is not among them.
bool is_joining_operator(std::string_view text, Offset at) {
  if (text[at] == '.') return at + 1 == text.size() || !is_word_character(text[at + 1]);
  return std::string_view("+-~/*=|^&!<>").find(text[at]) != std::string_view::npos;
}

Offset end_of_token(std::string_view text, Offset at) {
  if (is_word_character(text[at])) return word_from(text, at).end;
  const std::optional<TextRange> quoted =
      text[at] == '"' ? quoted_part(text, TextRange::between(at, text.size())) : std::nullopt;
  return quoted ? quoted->end + 1 : at + 1;
}

Offset end_of_angle_string(std::string_view text, Offset at) {
  while (at < text.size() && text[at] != '>') at += text[at] == '!' ? 2 : 1;
  return std::min<size_t>(at + 1, text.size());
}

Offset end_of_argument(std::string_view text, Offset begin, ArgumentSyntax syntax) {
  const bool may_be_special = syntax.is_alternate && begin < text.size();
  if (may_be_special && text[begin] == '<') return end_of_angle_string(text, begin);
  const bool is_expression = may_be_special && text[begin] == '%';
  Offset end = begin;
  int depth = 0;
  bool follows_operator = true;
  for (Offset at = begin; at < text.size(); at = skip_blanks(text, end)) {
    const bool is_operator = is_joining_operator(text, at) || (is_expression && text[at] == '%');
    if (depth == 0 && (text[at] == ',' || (at > end && !is_operator && !follows_operator))) break;
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && depth > 0) --depth;
    follows_operator = is_operator;
    end = end_of_token(text, at);
  }
  return end;
}

}  // namespace

std::vector<Argument> split_arguments(std::string_view text, TextRange range, ArgumentSyntax syntax) {
  text = text.substr(0, range.end);
  std::vector<Argument> arguments;
  for (Offset at = skip_blanks(text, range.begin); at < text.size();) {
    Argument argument;
    const TextRange word = word_from(text, at);
    const std::string_view after_word = text.substr(skip_blanks(text, word.end));
    if (!word.empty() && after_word.starts_with('=') && !after_word.starts_with("==")) {
      argument.keyword = word;
      at = skip_blanks(text, skip_blanks(text, word.end) + 1);
    }
    argument.value = {at, arguments.size() == syntax.vararg_position ? range.end : end_of_argument(text, at, syntax)};
    arguments.push_back(argument);
    at = skip_blanks(text, argument.value.end);
    if (at < text.size() && text[at] == ',') at = skip_blanks(text, at + 1);
  }
  return arguments;
}

std::vector<TextRange> arguments_by_parameter(const Program& program, Index buffer) {
  const Buffer& expansion = program.buffers[buffer];
  const Macro& macro = program.macros[expansion.source];
  const std::span<const MacroParameter> parameters = program.parameters_of(macro);
  const std::string_view text = program.buffer_text(expansion.call.buffer);
  const TextRange call = expansion.call.range;
  ArgumentSyntax syntax{.is_alternate = expansion.is_alternate};
  if (!parameters.empty() && parameters.back().is_vararg) syntax.vararg_position = parameters.size() - 1;

  std::vector<TextRange> values(parameters.size(), TextRange{call.end, call.end});
  size_t position = 0;
  for (const Argument& argument : split_arguments(text, {word_from(text, call.begin).end, call.end}, syntax)) {
    size_t parameter = position++;
    if (!argument.keyword.empty()) {
      parameter = std::ranges::find(parameters, argument.keyword.in(text),
                                    [&](const MacroParameter& candidate) {
                                      return program.text({macro.name.buffer, candidate.name});
                                    }) -
                  parameters.begin();
    }
    if (parameter < values.size()) values[parameter] = argument.value;
  }
  return values;
}

TextRange repetition_body(std::string_view text, TextRange opening) {
  Offset begin = scan_statement(text, opening.begin).comment.end;
  begin += text.substr(begin).starts_with("\r\n") ? 2 : 1;
  begin = skip_blanks(text, std::min<size_t>(begin, text.size()));
  TextRange body = TextRange::between(begin, text.size());
  int depth = 0;
  for_each_statement(text, begin, [&](const StatementExtent& statement) {
    const std::string_view name = word_from(text, statement.range.begin).in(text);
    if (name == ".rep" || name == ".rept" || name == ".irp" || name == ".irpc") ++depth;
    if (name != ".endr" || depth-- > 0) return true;
    body.end = statement.range.begin;
    return false;
  });
  return body;
}

}  // namespace gfxasm
