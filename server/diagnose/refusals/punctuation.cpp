// Punctuation that is missing, too much, or of another language.
#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/wording.h"
#include "isa/symbolic_operands.h"

namespace gfxasm::refusals {
namespace {

void add_unclosed(const Line& line, Offset open, Causes& causes) {
  const std::string closing = line.text[open] == '[' ? "]" : ")";
  Cause cause{"invalid-syntax",
              {open, open + 1},
              formatted("this '{}' is never closed by '{}'", line.text[open], closing),
              Evidence::Certain};
  for (Offset at = open + 1; at <= line.text.size() && cause.mends.size() < 16; ++at) {
    const bool ends_word = is_word_character(line.text[at - 1]) && !is_word_character(line.text[at]);
    if (ends_word && (at == line.text.size() || line.text[at] == ',' || line.text[at] == ' '))
      cause.mends.push_back({formatted("add '{}' after {}", closing, quoted(word_around(line.text, at).in(line.text))),
                             {{{at, at}, closing}}});
  }
  causes.push_back(std::move(cause));
}

void add_unbalanced(const Line& line, Causes& causes) {
  std::vector<Offset> open;
  if (line.text.find_first_of("'\"") != std::string::npos) return;
  for (Offset at = 0; at < line.text.size(); ++at) {
    const char character = line.text[at];
    if (character == '[' || character == '(') open.push_back(at);
    if (character != ']' && character != ')') continue;
    if (open.empty()) {
      causes.push_back(
          {"invalid-syntax", {at, at + 1}, formatted("this '{}' closes nothing", character), Evidence::Certain});
      return causes.back().mends.push_back({formatted("remove '{}'", character), {{{at, at + 1}, ""}}});
    }
    if ((line.text[open.back()] == '[') != (character == ']')) break;
    open.pop_back();
  }
  if (!open.empty()) add_unclosed(line, open.back(), causes);
}

void add_stray_commas(const Line& line, Causes& causes) {
  for (size_t at = line.text.find(','); at != std::string::npos; at = line.text.find(',', at + 1)) {
    const Offset next = skip_blanks(line.text, at + 1);
    const bool follows_mnemonic = at == skip_blanks(line.text, line.clauses[0].mnemonic.end);
    if (!follows_mnemonic && next < line.text.size() && line.text[next] != ',') continue;
    const TextRange comma = TextRange::between(at, at + 1);
    causes.push_back({"invalid-syntax", comma,
                      formatted("no operand {} this comma", follows_mnemonic ? "comes before" : "follows")});
    return causes.back().prove_by({"remove the comma", {{comma, follows_mnemonic && next == at + 1 ? " " : ""}}});
  }
}

/// `offset 16` and `offset=16`.
void add_missing_colon(const Line& line, const Part& part, Causes& causes) {
  const size_t value = line.text.find_first_not_of(" \t=", part.core.end);
  if (part.value || value == std::string::npos || modifier_spelt(part.name).empty()) return;
  causes.push_back({"invalid-syntax", part.core, formatted("'{}' needs a colon before its value", part.name)});
  causes.back().prove_by({formatted("write '{}:'", part.name), {{TextRange::between(part.core.end, value), ":"}}});
}

/// `v0:1`, `v[0-3]`, `v[0..3]` and `v[0,1]`.
void add_misspelt_range(const Line& line, const Part& part, Causes& causes) {
  const std::vector<std::string_view> pieces = split(part.text, "[](){}:-., ");
  if (pieces.size() < 2 || pieces.size() > 3 || !contains("vsa", pieces[0].substr(0, 1)) || !part.last_index.empty())
    return;
  const std::string_view first = pieces.size() == 3 ? pieces[1] : pieces[0].substr(1);
  if ((pieces.size() == 3 && pieces[0].size() > 1) || !parse_integer(first) || !parse_integer(pieces.back())) return;
  const std::string range = formatted("{}[{}:{}]", pieces[0][0], first, pieces.back());
  causes.push_back(
      {"invalid-syntax", part.range,
       formatted("a range of registers is written '{}', not {}", range, quoted(part.range.in(line.text)))});
  causes.back().prove_by(write_instead(part.range, range));
}

/// `vmcnt 0` and `vmcnt:0`.
void add_bare_counter(const Line& line, const Part& part, Causes& causes) {
  const TextRange name = word_from(line.text, part.range.begin);
  const size_t begin = line.text.find_first_not_of(" \t:=", name.end);
  if (begin == std::string::npos || !is_word_character(line.text[begin]) ||
      isa::find_symbolic_name(line.target, isa::SymbolSet::WaitCounter, name.in(line.text)) == nullptr) {
    return;
  }
  const TextRange count = word_from(line.text, begin);
  const std::string call = formatted("{}({})", name.in(line.text), count.in(line.text));
  causes.push_back({"invalid-syntax", {name.begin, count.end}, formatted("a count goes in parentheses: '{}'", call)});
  causes.back().prove_by(write_instead({name.begin, count.end}, call));
}

/// `1.0f` and `16u`.
void add_number_suffix(const Part& part, Causes& causes) {
  const std::string_view number = part.text.substr(0, part.text.find_last_not_of("fFuUlL") + 1);
  if (part.kind != PartKind::Other || number == part.text) return;
  if (read_operand(number, TextRange::between(0, number.size()), {}).kind != PartKind::Number) return;
  causes.push_back({"invalid-syntax", part.range, formatted("a number takes no suffix: write {}", quoted(number))});
  causes.back().prove_by(write_instead(part.range, std::string(number)));
}

}  // namespace

void add_syntax_causes(const Line& line, Causes& causes) {
  add_unbalanced(line, causes);
  add_stray_commas(line, causes);
  for (const Clause& clause : line.clauses) {
    for (const Part& part : clause.modifiers) {
      add_missing_colon(line, part, causes);
      add_bare_counter(line, part, causes);
    }
    for (const Part& part : clause.operands) {
      add_misspelt_range(line, part, causes);
      add_bare_counter(line, part, causes);
      add_number_suffix(part, causes);
    }
  }
}

}  // namespace gfxasm::refusals
