#include "ide/navigation/subject.h"

#include <algorithm>
#include <set>

#include "base/lexical.h"
#include "ide/navigation/branches.h"
#include "ide/navigation/mentions.h"
#include "ide/navigation/parameters.h"

namespace gfxasm::navigation {
namespace {

using syntax::TokenKind;

Subject named(NameKind kind, const FileRange& place) {
  return {kind == NameKind::Macro ? SubjectKind::Macro : SubjectKind::Symbol, place, {std::string(place.text())}};
}

FileRange without_descriptor_suffix(FileRange word) {
  if (word.text().size() > descriptor_suffix.size() && word.text().ends_with(descriptor_suffix))
    word.range.end -= descriptor_suffix.size();
  return word;
}

std::optional<Subject> pasted_subject(Scope& scope, const FileRange& whole) {
  for (const NameKind kind : {NameKind::Symbol, NameKind::Macro}) {
    Subject subject = named(kind, whole);
    subject.names.clear();
    std::set<std::string_view> seen;
    for (const Span reading : scope.names().readings(whole)) {
      const std::string_view name = scope.snapshot().program().text(reading);
      if (seen.insert(name).second && !scope.names().assembled(kind, name).empty()) subject.names.emplace_back(name);
    }
    if (!subject.names.empty()) return subject;
  }
  return std::nullopt;
}

std::optional<Subject> name_subject(Scope& scope, const FileRange& word) {
  const FileRange symbol = without_descriptor_suffix(word);
  NameIndex& names = scope.names();
  if (!names.assembled_at(NameKind::Symbol, symbol.text(), symbol).empty()) return named(NameKind::Symbol, symbol);
  if (!names.assembled_at(NameKind::Macro, word.text(), word).empty()) return named(NameKind::Macro, word);
  const std::optional<Role> as_symbol = written_role(scope, NameKind::Symbol, symbol);
  if (as_symbol != Role::Definition && !macro_definitions(scope, word.text()).empty() &&
      written_role(scope, NameKind::Macro, word)) {
    return named(NameKind::Macro, word);
  }
  return as_symbol ? std::optional(named(NameKind::Symbol, symbol)) : std::nullopt;
}

std::optional<Subject> word_subject(Scope& scope, const FileRange& word, const std::optional<syntax::Token>& token) {
  const bool is_keyword = token && token->kind == TokenKind::ArgumentName;
  if (const auto parameter = is_keyword ? parameter_of_keyword(scope, word) : parameter_at(scope, word))
    return Subject{.kind = SubjectKind::Parameter, .place = word, .parameter = *parameter};
  if (token && token->is_pasted) return pasted_subject(scope, {word.file, token->whole});
  return is_digit(word.text()[0]) ? std::nullopt : name_subject(scope, word);
}

}  // namespace

std::optional<FileRange> register_around(Scope& scope, const Cursor& cursor) {
  const Excerpt excerpt = scope.names().excerpt_at(cursor.file, cursor.offset);
  const Offset offset = cursor.offset - excerpt.base;
  for (const syntax::Node& node : excerpt.document.nodes_at(offset)) {
    const bool is_register = node.kind == syntax::NodeKind::Register || node.kind == syntax::NodeKind::RegisterRange;
    if (is_register && node.range.touches(offset)) return FileRange{cursor.file, excerpt.in_file(node.range)};
  }
  return std::nullopt;
}

std::optional<Subject> subject_at(Scope& scope, const Cursor& cursor) {
  if (!scope.names().excerpts_of(cursor.file).may_be_code(cursor.offset)) return std::nullopt;
  const std::string_view text = cursor.file->text();
  const std::optional<syntax::Token> token =
      scope.names().excerpt_at(cursor.file, cursor.offset).token_at(cursor.offset);
  const auto is = [&](TokenKind kind) { return token && token->kind == kind; };
  if (is(TokenKind::IncludePath)) return Subject{SubjectKind::Include, {cursor.file, token->range}};
  if (is(TokenKind::NumericLabel)) return Subject{SubjectKind::NumericLabel, {cursor.file, token->range}};
  if (is(TokenKind::NumericLabelReference))
    return Subject{SubjectKind::NumericLabelReference, {cursor.file, token->range}};

  const bool is_on_backslash =
      text.substr(cursor.offset).starts_with('\\') && !word_from(text, cursor.offset + 1).empty();
  const TextRange word = is_on_backslash ? word_from(text, cursor.offset + 1) : word_around(text, cursor.offset);
  if (!word.empty()) {
    if (std::optional<Subject> subject = word_subject(scope, {cursor.file, word}, token)) return subject;
  }
  if (const std::optional<FileRange> place = register_around(scope, cursor))
    return Subject{SubjectKind::Register, *place};
  const std::vector<Branch> branches = numeric_branches_at(scope.snapshot(), cursor);
  if (branches.empty()) return std::nullopt;
  return Subject{SubjectKind::BranchOffset, scope.snapshot().origins().typed(branches[0].operand)};
}

}  // namespace gfxasm::navigation
