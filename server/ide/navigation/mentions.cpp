#include "ide/navigation/mentions.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/navigation/parameters.h"
#include "ide/navigation/readings.h"
#include "syntax/outline.h"

namespace gfxasm::navigation {
namespace {

using syntax::TokenKind;

std::optional<Role> role_in_metadata(const Excerpt& excerpt, const syntax::Block& block, TextRange name) {
  for (const syntax::MetadataKernel& kernel : syntax::metadata_kernels(excerpt.document, block)) {
    if (excerpt.in_file(kernel.symbol) == name || (kernel.name && excerpt.in_file(*kernel.name) == name))
      return Role::Metadata;
  }
  return std::nullopt;
}

std::optional<Role> symbol_role(const syntax::Token& token, const FileRange& name) {
  if (token.kind == TokenKind::SymbolDefinition || token.kind == TokenKind::LabelDefinition)
    return token.range == name.range ? Role::Definition : Role::Descriptor;
  if (token.kind != TokenKind::SymbolUse) return std::nullopt;
  return names_descriptor(name.file->text(), name.range.begin) ? Role::Descriptor : Role::Use;
}

std::optional<Role> macro_role(Scope& scope, const syntax::Token& token, const FileRange& name) {
  if (token.range != name.range) return std::nullopt;
  if (token.kind == TokenKind::MacroDefinition) return Role::Definition;
  const bool is_call = token.kind == TokenKind::Mnemonic || token.kind == TokenKind::Directive;
  // As in `.purgem name`, or as another macro's argument.
  const bool is_passed = token.kind == TokenKind::SymbolUse && !scope.names().find_symbol(name.text());
  return is_passed || (is_call && !scope.names().is_mnemonic(name)) ? std::optional(Role::Use) : std::nullopt;
}

void sort_by_place(std::vector<Mention>& mentions) {
  const auto is_first = [](const Mention& left, const Mention& right) {
    return left.place == right.place ? left.role < right.role : is_earlier(left.place, right.place);
  };
  std::ranges::stable_sort(mentions, is_first);
  mentions.erase(std::ranges::unique(mentions, {}, &Mention::place).begin(), mentions.end());
}

}  // namespace

std::optional<Role> written_role(Scope& scope, NameKind kind, const FileRange& name) {
  if (!scope.names().excerpts_of(name.file).may_be_code(name.range.begin)) return std::nullopt;
  const Excerpt excerpt = scope.names().excerpt_at(name.file, name.range.begin);
  if (parameter_at(scope, name)) return std::nullopt;
  const syntax::Block* const block = excerpt.block_at(name.range.begin);
  if (block != nullptr && block->kind == syntax::BlockKind::Metadata)
    return kind == NameKind::Symbol ? role_in_metadata(excerpt, *block, name.range) : std::nullopt;
  const std::optional<syntax::Token> token = excerpt.token_at(name.range.begin);
  if (!token || token->is_pasted) return std::nullopt;
  return kind == NameKind::Symbol ? symbol_role(*token, name) : macro_role(scope, *token, name);
}

std::vector<Mention> mentions_of(Scope& scope, NameKind kind, std::string_view name, const SourcePtr& only) {
  std::vector<Mention> mentions;
  for (const Mention& mention : scope.names().assembled(kind, name)) {
    if (!only || mention.place.file == only) mentions.push_back(mention);
  }
  sort_by_place(mentions);
  const size_t assembled_count = mentions.size();
  for (const SourcePtr& file : only ? std::vector{only} : scope.sources()) {
    for (const TextRange range : places_of(name, file->text())) {
      if (!is_whole_name(file->text(), range)) continue;
      const FileRange place{file, range};
      if (std::ranges::binary_search(std::span(mentions).first(assembled_count), place, is_earlier, &Mention::place))
        continue;
      if (const std::optional<Role> role = written_role(scope, kind, place)) mentions.push_back({place, *role});
    }
  }
  if (mentions.size() > assembled_count) sort_by_place(mentions);
  return mentions;
}

std::vector<FileRange> macro_definitions(Scope& scope, std::string_view name) {
  std::vector<FileRange> definitions;
  for (const SourcePtr& file : scope.sources()) {
    const std::string_view text = file->text();
    for (const TextRange range : places_of(name, text)) {
      const std::string_view before = trimmed(text.substr(0, range.begin));
      const std::string_view directive = word_around(text, TextRange::of(before, text).end).in(text);
      if (!before.empty() && equal_ignoring_case(directive, ".macro") && word_around(text, range.begin) == range &&
          written_role(scope, NameKind::Macro, {file, range}) == Role::Definition) {
        definitions.push_back({file, range});
      }
    }
  }
  return definitions;
}

}  // namespace gfxasm::navigation
