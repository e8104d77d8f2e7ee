#include "program/bare_words.h"

#include <algorithm>
#include <set>

#include "base/lexical.h"

namespace gfxasm {
namespace {

void add_bare_words(const Program& program, const Macro& macro, std::vector<Span>& found) {
  const std::string_view text = program.buffer_text(macro.name.buffer).substr(0, macro.body.end);
  const auto is_parameter = [&](TextRange word) {
    return std::ranges::any_of(program.parameters_of(macro),
                               [&](const MacroParameter& each) { return each.name.in(text) == word.in(text); });
  };
  for_each_statement(text, macro.body.begin, [&](const StatementExtent& line) {
    for (Offset at = line.range.begin; at < line.range.end;) {
      const TextRange word = word_from(text, at);
      if (text[at - 1] != '\\' && is_parameter(word)) found.push_back({macro.name.buffer, word});
      at = std::max(word.end, at + 1);
    }
    return true;
  });
}

/// Those in the macros that were called under `.altmacro`.
std::vector<Span> bare_words_of(const Program& program) {
  std::vector<Span> found;
  std::vector<bool> is_seen(program.macros.size());
  for (const Buffer& buffer : program.buffers) {
    if (buffer.kind != BufferKind::Macro || !buffer.is_alternate || is_seen[buffer.source]) continue;
    is_seen[buffer.source] = true;
    add_bare_words(program, program.macros[buffer.source], found);
  }
  return found;
}

/// A word that was meant to be substituted, and is not, ends up as a symbol that nothing defines.
bool leaves_undefined(const Program& older, const std::vector<Span>& words) {
  std::set<std::string_view> names;
  for (const Span word : words) names.insert(older.text(word));
  return std::ranges::any_of(older.uses, [&](const SymbolUse& use) {
    return use.role == UseRole::Expression && !older.symbols[use.symbol].is_defined &&
           older.buffers[use.span.buffer].keeps_bare_words && names.contains(older.symbol_name(use.symbol));
  });
}

/// Of `words`, which are in `older`, the first in a macro that failed in `current`.
Span first_to_do_harm(const Program& current, const Program& older, const std::vector<Span>& words) {
  std::set<std::string_view> failed;
  for (const Fault& fault : current.faults) {
    const Buffer& buffer = current.buffers[fault.statement ? fault.statement.buffer : 0];
    if (buffer.kind == BufferKind::Macro) failed.insert(current.text(current.macros[buffer.source].name));
  }
  for (const Macro& macro : older.macros) {
    if (!failed.contains(older.text(macro.name))) continue;
    for (const Span word : words) {
      if (Span{macro.name.buffer, macro.body}.contains(word)) return word;
    }
  }
  return words.front();
}

}  // namespace

bool may_need_older_macros(const Program& program) {
  return program.has_errors() && !bare_words_of(program).empty();
}

Program better_reading(Program current, Program older) {
  const auto errors_in = [](const Program& program) { return std::ranges::count_if(program.faults, &Fault::is_error); };
  const std::vector<Span> words = bare_words_of(older);
  if (words.empty() || errors_in(older) >= errors_in(current) || leaves_undefined(older, words)) return current;
  older.allowances.push_back({AllowanceKind::BareWord, first_to_do_harm(current, older, words)});
  return older;
}

}  // namespace gfxasm
