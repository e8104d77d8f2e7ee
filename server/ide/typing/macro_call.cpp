#include "ide/typing/macro_call.h"

#include <algorithm>

#include "base/lexical.h"
#include "program/macro_arguments.h"

namespace gfxasm::typing {

MacroCall call_at_cursor(const TypedLine& line, const UserMacro& macro) {
  const std::vector<UserMacro::Parameter>& parameters = macro.parameters;
  // A letter at the cursor makes an argument of one that is not typed yet.
  const std::string text = std::string(line.text).insert(line.cursor, "x");
  ArgumentSyntax syntax{.is_alternate = line.is_alternate};
  if (!parameters.empty() && parameters.back().is_vararg) syntax.vararg_position = parameters.size() - 1;
  const Offset begin = line.context.statement.mnemonic.range.end;

  MacroCall call{.is_given = std::vector<bool>(parameters.size())};
  size_t position = 0;
  for (const Argument& argument : split_arguments(text, {begin, scan_statement(text, 0).range.end}, syntax)) {
    size_t parameter = position++;
    const bool has_keyword = !argument.keyword.empty();
    if (has_keyword) {
      const std::string_view keyword =
          (argument.keyword.contains(line.cursor) ? line.context.replaced.in(line.text) : argument.keyword.in(text));
      parameter = std::ranges::find(parameters, keyword, &UserMacro::Parameter::name) - parameters.begin();
    }
    const TextRange whole{has_keyword ? argument.keyword.begin : argument.value.begin, argument.value.end};
    if (whole.contains(line.cursor)) {
      call.is_at_argument_start = whole.begin == line.context.replaced.begin;
      if (parameter < parameters.size()) call.parameter = parameter;
    } else if (parameter < parameters.size() && !whole.empty()) {
      call.is_given[parameter] = true;
    }
  }
  return call;
}

}  // namespace gfxasm::typing
