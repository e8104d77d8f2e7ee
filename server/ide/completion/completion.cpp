#include "ide/completion/completion.h"

#include <unordered_map>

#include "ide/completion/places.h"

namespace gfxasm::completion {
namespace {

using syntax::Place;

void offer_statements(const Site& site) {
  if (site.line.is_directly_inside(".end_amdhsa_kernel")) return offer_descriptor_fields(site);
  if (!site.context.first_half && !site.context.second_half) {
    offer_macros(site);
    offer_directives(site);
  }
  offer_mnemonics(site);
}

void offer_arguments(const Site& site) {
  const std::string& name = site.context.statement.mnemonic.text;
  const typing::UserMacro* const macro = site.scope.names->find_macro(name);
  const typing::TypedInstruction typed =
      macro == nullptr ? typing::instruction_at_cursor(site.line, site.scope) : typing::TypedInstruction{};
  if (site.context.place == Place::RegisterIndex) return offer_register_indexes(site, typed);
  if (macro != nullptr) return offer_macro_arguments(site, *macro);
  if (typed.mnemonic.instruction == nullptr) return offer_directive_arguments(site);
  if (typed.cursor_operand) return offer_operands(site, typed);
  if (!site.context.modifier.empty()) return offer_modifier_values(site, typed);
  offer_modifiers(site, typed);
}

/// After a label's colon or a closing bracket the next key is Enter or a comma, which an open list would swallow.
bool has_just_finished(const typing::TypedLine& line) {
  if (line.cursor == 0 || !line.context.typed.empty()) return false;
  const char last = line.text[line.cursor - 1];
  return last == ']' || last == ')' ||
         (last == ':' && line.context.place == Place::Mnemonic && !line.context.first_half);
}

void offer_at(const Site& site) {
  const Place place = site.context.place;
  if (place == Place::Substitution) return offer_substitutions(site);
  if (place == Place::Comment || place == Place::String || place == Place::IncludePath) return;
  if (site.line.is_directly_inside(".end_amdgpu_metadata")) return offer_metadata(site);
  if (place == Place::NewName || has_just_finished(site.line) || site.line.is_inside(".end_amd_kernel_code_t")) return;
  if (place == Place::Mnemonic) return offer_statements(site);
  offer_arguments(site);
}

List list_for(const typing::TypedLine& line, const typing::Scope& scope) {
  Offers offers(line.context.typed);
  offer_at({line, line.context, scope, scope.target, offers});
  List list = offers.take();
  for (Item& item : list.items) item.target = scope.target;
  return list;
}

void keep_common(List& list, const List& other) {
  std::unordered_map<std::string_view, const Item*> others;
  for (const Item& item : other.items) others[item.label] = &item;
  std::erase_if(list.items, [&](const Item& item) { return !others.contains(item.label); });
  for (Item& item : list.items) {
    const Item& twin = *others[item.label];
    if (item.snippet != twin.snippet) item.snippet = {};
    if (item.text != twin.text) item.text.clear();
    if (item.detail != twin.detail) item.detail.clear();
  }
}

void add_missing(List& list, List other) {
  std::unordered_set<std::string> labels;
  for (const Item& item : list.items) labels.insert(item.label);
  for (Item& item : other.items) {
    if (!labels.contains(item.label)) list.items.push_back(std::move(item));
  }
}

}  // namespace

List complete(typing::Snapshots snapshots, const Cursor& cursor) {
  const std::optional<typing::TypedLine> line = typing::typed_line(cursor.file, cursor.offset);
  if (!line) return {.replaced = {cursor.offset, cursor.offset}};
  const std::vector<typing::Scope> scopes = typing::scopes_of(snapshots, *line);
  List list = list_for(*line, scopes[0]);
  for (const typing::Scope& scope : std::span(scopes).subspan(1)) {
    if (!scope.is_target_known && list.items.size() >= item_limit) break;
    List other = list_for(*line, scope);
    list.is_incomplete |= other.is_incomplete;
    if (scope.is_target_known) {
      keep_common(list, other);
    } else {
      add_missing(list, std::move(other));
    }
  }
  if (list.items.size() >= item_limit) {
    list.items.resize(item_limit);
    list.is_incomplete = true;
  }
  list.replaced = line->context.replaced.shifted(line->begin);
  return list;
}

}  // namespace gfxasm::completion
