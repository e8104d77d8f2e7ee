#include "ide/typing/user_names.h"

#include <algorithm>

#include "base/files.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "ide/register_files.h"
#include "program/macro_arguments.h"

namespace gfxasm::typing {
namespace {

/// Where `offset` of `now` was in `then`. Inside the changed stretch, that is its start.
Offset offset_before_edits(std::string_view then, std::string_view now, Offset offset) {
  if (then.data() == now.data() || then.starts_with(now.substr(0, offset))) return offset;
  if (then.ends_with(now.substr(offset))) return then.size() - (now.size() - offset);
  return std::ranges::mismatch(then, now).in1 - then.begin();
}

/// The start of the cursor's line in the first reading of its file; no buffer if the program never read that.
Span place_in(const Program& program, const TypedLine& line) {
  auto file = std::ranges::find(program.files, line.file->path(), &SourceFile::path);
  if (file == program.files.end()) {
    file = std::ranges::find(program.files, identity_of(line.file->path()),
                             [](const SourcePtr& each) { return identity_of(each->path()); });
  }
  const auto buffer = std::ranges::find_if(program.buffers, [&](const Buffer& each) {
    return each.kind == BufferKind::File && each.source == static_cast<Index>(file - program.files.begin());
  });
  if (buffer == program.buffers.end()) return {};
  const Offset offset = offset_before_edits((*file)->text(), line.file->text(), line.begin);
  return {static_cast<Index>(buffer - program.buffers.begin()), {offset, offset}};
}

/// Tells what the assembler read before it came to the cursor's line.
class ReadingOrder {
 public:
  ReadingOrder(const Program& program, Span cursor) : limits_(program.buffers.size(), everything) {
    std::vector<bool> holds_cursor(program.buffers.size());
    for (Span place = cursor; place; place = program.buffers[place.buffer].call) {
      holds_cursor[place.buffer] = true;
      limits_[place.buffer] = place.range.begin;
    }
    for (size_t buffer = 0; buffer < limits_.size(); ++buffer) {
      if (!holds_cursor[buffer] && !is_above(program.buffers[buffer].call)) limits_[buffer] = 0;
    }
  }

  bool is_above(Span span) const { return !span || span.range.begin < limits_[span.buffer]; }

 private:
  static constexpr Offset everything = ~Offset{0};

  std::vector<Offset> limits_;
};

RegisterFile file_by_name(std::string_view name) {
  const auto starts = [&](std::string_view start) { return equal_ignoring_case(name.substr(0, start.size()), start); };
  if (starts("vgpr") || starts("v_")) return RegisterFile::Vgpr;
  if (starts("sgpr") || starts("s_")) return RegisterFile::Sgpr;
  return starts("agpr") || starts("acc_") ? RegisterFile::Agpr : RegisterFile::None;
}

/// The file of `v[` or its kin, if the symbol at `offset` is the first in those brackets.
RegisterFile file_by_use(std::string_view text, Offset offset) {
  const size_t bracket = text.substr(0, offset).find_last_not_of("0123456789+( ");
  if (bracket == std::string_view::npos || text[bracket] != '[') return RegisterFile::None;
  return file_with_prefix(word_around(text, bracket).in(text));
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_word_character);
}

std::vector<UserSymbol> symbols_of(const Program& program, const ReadingOrder& order, bool is_in_macro) {
  std::vector<UserSymbol> symbols(program.symbols.size());
  for (const SymbolDefinition& definition : program.definitions) {
    UserSymbol& symbol = symbols[definition.symbol];
    const bool is_above = order.is_above(definition.span);
    if (!is_above && !symbol.name.empty()) continue;
    // A numeric label has a name of LLVM's making.
    if (definition.span && !is_plain_name(program.text(definition.span))) continue;
    symbol = {.name = program.symbol_name(definition.symbol),
              .is_label = definition.kind == DefinitionKind::Label,
              .is_in_force = is_above || is_in_macro};
    if (definition.kind == DefinitionKind::Constant) symbol.value = definition.value;
  }
  for (const SymbolUse& use : program.uses) {
    UserSymbol& symbol = symbols[use.symbol];
    if (symbol.value && symbol.file == RegisterFile::None && use.span)
      symbol.file = file_by_use(program.buffer_text(use.span.buffer), use.span.range.begin);
  }
  std::erase_if(symbols, [](const UserSymbol& symbol) { return !is_plain_name(symbol.name); });
  for (UserSymbol& symbol : symbols) {
    if (symbol.value && symbol.file == RegisterFile::None) symbol.file = file_by_name(symbol.name);
  }
  return symbols;
}

UserMacro macro_of(const Program& program, const Macro& macro) {
  const std::string_view text = program.buffer_text(macro.name.buffer);
  UserMacro result{.name = program.text(macro.name)};
  for (const MacroParameter& parameter : program.parameters_of(macro)) {
    result.parameters.push_back(
        {parameter.name.in(text), parameter.default_value.in(text), parameter.is_required, parameter.is_vararg});
  }
  return result;
}

void add_labels(std::string_view text, TextRange labels, UserNames& names) {
  for (const std::string_view name : split(labels.in(text), ": \t")) {
    if (is_plain_name(name)) names.symbols.push_back({.name = name, .is_label = true});
  }
}

void add_definition(std::string_view text, TextRange statement, UserNames& names) {
  const std::vector<std::string_view> words = split(statement.in(text), " \t,=");
  if (words.size() < 2) return;
  const std::string first = lower_case(words[0]);
  if (first == ".macro") return names.macros.push_back(macro_declared_by(text, statement));
  const bool is_set = first == ".set" || first == ".equ" || first == ".equiv";
  if (!is_set && !text.substr(skip_blanks(text, statement.begin + first.size())).starts_with('=')) return;
  const std::string_view name = words[is_set ? 1 : 0];
  if (!is_plain_name(name)) return;
  const bool is_one_word = words.size() == (is_set ? 3U : 2U);
  names.symbols.push_back({.name = name,
                           .is_in_force = true,
                           .value = is_one_word ? parse_integer(words.back()) : std::nullopt,
                           .file = file_by_name(name)});
}

}  // namespace

const UserMacro* UserNames::find_macro(std::string_view name) const {
  const auto found = std::ranges::find(macros.rbegin(), macros.rend(), name, &UserMacro::name);
  return found == macros.rend() ? nullptr : &*found;
}

std::optional<std::int64_t> UserNames::value_of(std::string_view name) const {
  const auto found = std::ranges::find(symbols, name, &UserSymbol::name);
  return found == symbols.end() ? std::nullopt : found->value;
}

UserNames names_in_program(const Program& program, const TypedLine& line) {
  const ReadingOrder order(program, place_in(program, line));
  // A macro's body is assembled where it is called, when later definitions may be in force too.
  const bool is_in_macro = line.is_inside(".endm");
  UserNames names{.symbols = symbols_of(program, order, is_in_macro)};
  for (const Macro& macro : program.macros) {
    if (is_in_macro || order.is_above(macro.name)) names.macros.push_back(macro_of(program, macro));
  }
  return names;
}

UserNames names_in_text(const TypedLine& line) {
  const std::string_view text = line.file->text();
  const bool is_in_macro = line.is_inside(".endm");
  UserNames names;
  for_each_statement(text, 0, [&](const StatementExtent& extent) {
    const TextRange statement = without_labels(text, extent.range);
    add_labels(text, {extent.range.begin, statement.begin}, names);
    const bool may_define = statement.in(text).starts_with('.') || contains(statement.in(text), "=");
    if (may_define && (is_in_macro || statement.begin < line.begin)) add_definition(text, statement, names);
    return true;
  });
  return names;
}

bool is_passed_over(const Program& program, const TypedLine& line) {
  const Span place = place_in(program, line);
  return std::ranges::any_of(program.inactive, [&](Span span) {
    return span.buffer == place.buffer && place.range.begin < span.range.end &&
           place.range.begin + line.text.size() >= span.range.begin;
  });
}

UserMacro macro_declared_by(std::string_view text, TextRange statement) {
  const TextRange name = word_from(text, skip_blanks(text, word_from(text, statement.begin).end));
  UserMacro macro{.name = name.in(text)};
  for (const Argument& argument : split_arguments(text, {name.end, statement.end}, {})) {
    const std::string_view value = argument.value.in(text);
    if (!argument.keyword.empty()) {
      macro.parameters.push_back({.name = argument.keyword.in(text), .default_value = value});
    } else if (const TextRange word = word_from(text, argument.value.begin); !word.empty() && !value.empty()) {
      macro.parameters.push_back(
          {.name = word.in(text), .is_required = contains(value, ":req"), .is_vararg = contains(value, ":vararg")});
    }
  }
  return macro;
}

std::string declaration_of(const UserMacro::Parameter& parameter) {
  std::string text(parameter.name);
  if (parameter.is_required) text += ":req";
  if (parameter.is_vararg) text += ":vararg";
  if (!parameter.default_value.empty()) text.append("=").append(parameter.default_value);
  return text;
}

}  // namespace gfxasm::typing
