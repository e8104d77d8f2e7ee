#include "ide/navigation/parameters.h"

#include <algorithm>

#include "base/lexical.h"
#include "ide/navigation/mentions.h"
#include "program/macro_arguments.h"

namespace gfxasm::navigation {
namespace {

constexpr size_t most_parameters_followed = 16;

bool follows_backslash(const FileRange& word) {
  return word.range.begin > 0 && word.file->text()[word.range.begin - 1] == '\\';
}

/// Whether bare words are substituted at `place`. Where nothing expanded it, any `.altmacro` counts.
bool is_alternate(Scope& scope, const FileRange& place) {
  if (scope.snapshot().has_program()) {
    const Program& program = scope.snapshot().program();
    const std::vector<bool> may_hold = scope.snapshot().origins().buffers_that_may_hold(*place.file, place.range.begin);
    for (size_t index = may_hold.size(); index-- > 0;) {
      const Buffer& buffer = program.buffers[index];
      if (may_hold[index] && buffer.kind != BufferKind::File && buffer.kind != BufferKind::Rept)
        return buffer.is_alternate && !buffer.keeps_bare_words;
    }
  }
  return std::ranges::any_of(scope.sources(), [&](const SourcePtr& file) {
    return std::ranges::any_of(places_of(".altmacro", file->text()), [&](TextRange range) {
      const auto token = scope.names().excerpt_at(file, range.begin).token_at(range.begin);
      return token && token->kind == syntax::TokenKind::Directive;
    });
  });
}

std::optional<TextRange> own_parameter(const Excerpt& excerpt, const syntax::Block& block, std::string_view name) {
  for (const syntax::MacroParameter& parameter : block.parameters) {
    if (parameter.name.in(excerpt.document.text()) == name) return excerpt.in_file(parameter.name);
  }
  return std::nullopt;
}

std::vector<FileRange> words_in_block(Scope& scope, const FileRange& parameter, std::string_view name) {
  const Excerpt excerpt = scope.names().excerpt_at(parameter.file, parameter.range.begin);
  const syntax::Block* const block = excerpt.block_at(parameter.range.begin);
  if (block == nullptr) return {};
  const std::string_view text = parameter.file->text();
  const TextRange range = excerpt.in_file(block->range);
  std::vector<FileRange> words;
  for (const TextRange place : places_of(name, range.in(text))) {
    const TextRange word = place.shifted(range.begin);
    if (word_around(text, word.begin) == word) words.push_back({parameter.file, word});
  }
  return words;
}

void add_keywords(Scope& scope, const FileRange& parameter, std::vector<FileRange>& places) {
  const Excerpt excerpt = scope.names().excerpt_at(parameter.file, parameter.range.begin);
  const syntax::Block* const block = excerpt.block_at(parameter.range.begin);
  if (block == nullptr || block->name.empty()) return;
  for (const Mention& call : mentions_of(scope, NameKind::Macro, block->name.in(excerpt.document.text()))) {
    const std::string_view text = call.place.file->text();
    const Offset end = scan_statement(text, call.place.range.begin).range.end;
    if (call.role != Role::Use || end < call.place.range.end) continue;
    for (const Argument& argument : split_arguments(text, {call.place.range.end, end}, {})) {
      const FileRange keyword{call.place.file, argument.keyword};
      if (keyword.text() == parameter.text() && parameter_of_keyword(scope, keyword) == parameter)
        places.push_back(keyword);
    }
  }
}

/// `argument` has its backslash, if it is itself a parameter.
std::optional<FileRange> parameter_that_takes(Scope& scope, const FileRange& argument) {
  const std::string_view text = argument.file->text();
  const TextRange call = statement_on_line(text, argument.range.begin);
  const TextRange name = word_from(text, call.begin);
  if (name.end > call.end) return std::nullopt;
  const std::vector<Argument> arguments = split_arguments(text, {name.end, call.end}, {});
  const auto own = std::ranges::find(arguments, argument.range, &Argument::value);
  if (own == arguments.end()) return std::nullopt;
  if (!own->keyword.empty()) return parameter_of_keyword(scope, {argument.file, own->keyword});
  for (const FileRange& macro : macro_definitions(scope, name.in(text))) {
    const Excerpt excerpt = scope.names().excerpt_at(macro.file, macro.range.begin);
    const syntax::Block* const block = excerpt.block_at(macro.range.begin);
    if (block != nullptr && own - arguments.begin() < std::ssize(block->parameters))
      return FileRange{macro.file, excerpt.in_file(block->parameters[own - arguments.begin()].name)};
  }
  return std::nullopt;
}

bool is_defined_at(Scope& scope, const FileRange& place) {
  const Excerpt excerpt = scope.names().excerpt_at(place.file, place.range.begin);
  const syntax::Nodes nodes = excerpt.document.nodes_at(place.range.begin - excerpt.base);
  if (nodes.empty() || (nodes[0].kind != syntax::NodeKind::Assignment && nodes[0].kind != syntax::NodeKind::Label))
    return false;
  const syntax::Node* const name = nodes[0].child(syntax::Field::Name);
  return name != nullptr && excerpt.in_file(name->range) == place.range;
}

}  // namespace

std::optional<FileRange> definition_through_call(Scope& scope, const FileRange& word) {
  std::vector<FileRange> arguments{word};
  for (size_t index = 0; index < std::min(arguments.size(), most_parameters_followed); ++index) {
    const std::optional<FileRange> parameter = parameter_that_takes(scope, arguments[index]);
    if (!parameter) continue;
    for (FileRange& use : words_in_block(scope, *parameter, parameter->text())) {
      if (use == *parameter || parameter_at(scope, use) != parameter) continue;
      if (follows_backslash(use)) --use.range.begin;
      if (is_defined_at(scope, use)) return use;
      arguments.push_back(use);
    }
  }
  return std::nullopt;
}

std::optional<FileRange> parameter_at(Scope& scope, const FileRange& word) {
  const Excerpt excerpt = scope.names().excerpt_at(word.file, word.range.begin);
  if (excerpt.block_at(word.range.begin) == nullptr) return std::nullopt;
  const std::optional<syntax::Token> token = excerpt.token_at(word.range.begin);
  if (token && token->kind == syntax::TokenKind::ParameterDefinition && token->range == word.range) return word;
  const std::optional<TextRange> parameter = excerpt.parameter_named(word.range.begin, word.text());
  if (!parameter) return std::nullopt;
  const bool is_comment = token && token->kind == syntax::TokenKind::Comment;
  if (!follows_backslash(word) && (is_comment || !is_alternate(scope, word))) return std::nullopt;
  return FileRange{word.file, *parameter};
}

std::optional<FileRange> bare_parameter_at(Scope& scope, const FileRange& place, std::string_view name) {
  if (scope.names().excerpts_of(place.file).is_lone_statement(place.range.begin)) return std::nullopt;
  const std::optional<TextRange> parameter =
      scope.names().excerpt_at(place.file, place.range.begin).parameter_named(place.range.begin, name);
  return parameter && is_alternate(scope, place) ? std::optional(FileRange{place.file, *parameter}) : std::nullopt;
}

std::optional<FileRange> parameter_of_keyword(Scope& scope, const FileRange& keyword) {
  const Offset call = scope.names().excerpt_at(keyword.file, keyword.range.begin).statement_begin(keyword.range.begin);
  const FileRange name{keyword.file, word_from(keyword.file->text(), call)};
  std::vector<FileRange> macros;
  for (const Mention& mention : scope.names().assembled_at(NameKind::Macro, name.text(), name))
    macros.push_back(scope.snapshot().origins().written(scope.snapshot().program().macros[mention.definition].name));
  if (macros.empty()) macros = macro_definitions(scope, name.text());
  for (const FileRange& macro : macros) {
    const Excerpt excerpt = scope.names().excerpt_at(macro.file, macro.range.begin);
    const syntax::Block* const block = excerpt.block_at(macro.range.begin);
    if (const auto parameter = block != nullptr ? own_parameter(excerpt, *block, keyword.text()) : std::nullopt)
      return FileRange{macro.file, *parameter};
  }
  return std::nullopt;
}

std::vector<FileRange> mentions_of_parameter(Scope& scope, const FileRange& parameter) {
  std::vector<FileRange> places = words_in_block(scope, parameter, parameter.text());
  std::erase_if(places, [&](const FileRange& word) { return parameter_at(scope, word) != parameter; });
  add_keywords(scope, parameter, places);
  return places;
}

std::optional<FileRange> clash_with_parameter(Scope& scope, const FileRange& parameter, std::string_view name) {
  const Excerpt excerpt = scope.names().excerpt_at(parameter.file, parameter.range.begin);
  if (const std::optional<TextRange> outer = excerpt.parameter_named(parameter.range.begin, name))
    return FileRange{parameter.file, *outer};
  for (const FileRange& word : words_in_block(scope, parameter, name)) {
    const std::optional<syntax::Token> token = excerpt.token_at(word.range.begin);
    if (token && token->kind == syntax::TokenKind::Comment) continue;
    if (follows_backslash(word) || parameter_at(scope, word) || is_alternate(scope, word)) return word;
  }
  return std::nullopt;
}

}  // namespace gfxasm::navigation
