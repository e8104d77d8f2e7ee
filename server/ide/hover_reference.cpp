#include "ide/hover_reference.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/navigation/name_index.h"
#include "ide/reference_page.h"
#include "isa/metadata_keys.h"
#include "syntax/line_context.h"

namespace gfxasm {
namespace {

using Kinds = std::vector<ReferenceKind>;

struct Line {
  TextRange statement;
  bool is_metadata = false;
};

/// Nothing in a comment. Only reading from the top tells whether a line lies in a block comment or in metadata.
std::optional<Line> line_at(std::string_view text, Offset offset) {
  Line line;
  for_each_statement(text, 0, [&](const StatementExtent& extent) {
    line.statement = extent.range;
    const std::string_view statement = extent.range.in(text);
    if (statement.starts_with(".end_amdgpu_metadata")) line.is_metadata = false;
    if (extent.comment.end >= offset) return false;
    if (statement.starts_with(".amdgpu_metadata")) line.is_metadata = true;
    return true;
  });
  return line.statement.touches(offset) ? std::optional(line) : std::nullopt;
}

bool is_value_of(std::string_view key, std::string_view word) {
  using enum isa::MetadataLevel;
  return std::ranges::any_of(std::initializer_list<isa::MetadataLevel>{Root, Kernel, Argument}, [&](auto level) {
    const isa::MetadataKey* const found = isa::find_metadata_key(level, key);
    return found != nullptr && std::ranges::count(found->values, word) > 0;
  });
}

Kinds kinds_in_metadata(std::string_view line, TextRange word) {
  const std::string_view before = line.substr(0, word.begin);
  if (contains(before, "#")) return {};
  if (trimmed(line.substr(word.end)).starts_with(':')) return {ReferenceKind::MetadataKey};
  const size_t colon = before.rfind(':');
  if (colon != std::string_view::npos && is_value_of(word_around(line, colon).in(line), word.in(line)))
    return {ReferenceKind::Symbol};
  return {};
}

/// Metadata has values such as `image` and `global`, which in code are users' names.
bool may_be_named_value(std::string_view word, std::string_view mnemonic) {
  return word.starts_with('.') || word != lower_case(word) || mnemonic.starts_with("exp") || word.starts_with("attr") ||
         mnemonic.starts_with("v_interp");
}

Kinds kinds_in_operand(std::string_view line, TextRange range, const syntax::LineContext& context) {
  const std::string_view word = range.in(line);
  const std::string mnemonic = lower_case(context.statement.mnemonic.text);
  const std::string_view after = trimmed(line.substr(range.end));
  if (after.starts_with('(')) return {ReferenceKind::Function};
  if (mnemonic.starts_with('.') || mnemonic == "=")
    return word.starts_with('.') ? Kinds{ReferenceKind::Symbol} : Kinds{};
  Kinds kinds;
  const size_t part = context.part.value_or(0);
  const bool is_flag = part > 0 && context.statement.parts[part].separator == syntax::Separator::Space &&
                       context.statement.parts[part].text == word;
  if (context.place == syntax::Place::Operand && (is_flag || after.starts_with(':')))
    kinds.push_back(ReferenceKind::Modifier);
  const bool is_bare_file = (word == "v" || word == "s" || word == "a" || word == "acc") && !after.starts_with('[');
  if (context.place == syntax::Place::Operand && !is_bare_file && (part > 0 || !mnemonic.starts_with("exp")))
    kinds.push_back(ReferenceKind::Register);
  if (may_be_named_value(word, mnemonic)) kinds.push_back(ReferenceKind::Symbol);
  return kinds;
}

Kinds kinds_in_code(std::string_view line, TextRange word, const syntax::LineContext& context) {
  using enum syntax::Place;
  if (context.place == Mnemonic)
    return {word.in(line).starts_with('.') ? ReferenceKind::Directive : ReferenceKind::Instruction};
  if (context.place == Operand || context.place == ModifierValue || context.place == CallArgument)
    return kinds_in_operand(line, word, context);
  return {};
}

/// Kernels define macros called `v_add_u32` and symbols called `SWAP`, and those are not the assembler's.
bool is_users_own(Snapshot& snapshot, ReferenceKind kind, std::string_view word) {
  if (!snapshot.has_program()) return false;
  const Program& program = snapshot.program();
  if (kind == ReferenceKind::Instruction || kind == ReferenceKind::Directive) return snapshot.names().has_macro(word);
  return kind == ReferenceKind::Symbol && !word.starts_with('.') &&
         std::ranges::any_of(program.symbols, [&](const Symbol& symbol) {
           return symbol.first_definition != no_index && program.string(symbol.name) == word;
         });
}

/// `v7` for `v7.h`.
std::string_view name_as(ReferenceKind kind, std::string_view word) {
  const bool is_half = kind == ReferenceKind::Register && (word.ends_with(".l") || word.ends_with(".h"));
  return word.substr(0, word.size() - (is_half ? 2 : 0));
}

}  // namespace

std::optional<ReferenceAtCursor> reference_at(Snapshot& snapshot, const Cursor& cursor) {
  const std::optional<Line> line = line_at(cursor.file->text(), cursor.offset);
  if (!line) return std::nullopt;
  const std::string_view text = line->statement.in(cursor.file->text());
  const Offset offset = cursor.offset - line->statement.begin;
  const TextRange word = word_around(text, offset);
  if (word.empty()) return std::nullopt;
  const syntax::LineContext context = line->is_metadata ? syntax::LineContext() : syntax::line_context(text, offset);
  for (const ReferenceKind kind :
       line->is_metadata ? kinds_in_metadata(text, word) : kinds_in_code(text, word, context)) {
    std::optional<Reference> found = find_reference(
        {kind, name_as(kind, word.in(text)), snapshot.analysis().target, context.statement.mnemonic.text});
    if (found && (line->is_metadata || !is_users_own(snapshot, kind, word.in(text))))
      return ReferenceAtCursor{std::move(*found), word.shifted(line->statement.begin)};
  }
  // Within a modifier's value, anything else is about the modifier.
  std::optional<Reference> found = find_reference(
      {ReferenceKind::Modifier, context.modifier, snapshot.analysis().target, context.statement.mnemonic.text});
  if (!found) return std::nullopt;
  return ReferenceAtCursor{std::move(*found), word.shifted(line->statement.begin)};
}

std::optional<Hover> hover_reference(Snapshot& snapshot, const Cursor& cursor) {
  const std::optional<ReferenceAtCursor> found = reference_at(snapshot, cursor);
  return found ? std::optional(Hover{page_of(found->reference), found->word}) : std::nullopt;
}

}  // namespace gfxasm
