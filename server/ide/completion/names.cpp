#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/completion/places.h"
#include "ide/typing/macro_call.h"

namespace gfxasm::completion {
namespace {

Item macro_item(const typing::UserMacro& macro, const Site& site) {
  Item item{.label = std::string(macro.name), .kind = Kind::Macro, .rank = Rank::Likely};
  std::vector<std::string> declarations;
  declarations.reserve(macro.parameters.size());
  for (const typing::UserMacro::Parameter& parameter : macro.parameters)
    declarations.push_back(typing::declaration_of(parameter));
  item.detail = joined(declarations, ", ");
  if (site.context.place != syntax::Place::Mnemonic || !site.context.statement.parts.empty()) return item;
  for (const typing::UserMacro::Parameter& parameter : macro.parameters) {
    item.snippet.text(item.snippet.pieces.empty() ? item.label + " " : ", ");
    item.snippet.placeholder(parameter.default_value.empty() ? parameter.name : parameter.default_value);
  }
  return item;
}

void offer_parameters_of(const Site& site, const typing::OpenBlock& block) {
  const std::string_view text = site.line.file->text();
  const typing::UserMacro declared = typing::macro_declared_by(text, block.opening);
  const std::string directive = lower_case(word_from(text, block.opening.begin).in(text));
  if (directive.starts_with(".irp") && !declared.name.empty())
    site.offers.add({.label = std::string(declared.name), .kind = Kind::Parameter, .detail = directive});
  if (directive != ".macro") return;
  for (const typing::UserMacro::Parameter& parameter : declared.parameters) {
    site.offers.add(
        {.label = std::string(parameter.name), .kind = Kind::Parameter, .detail = typing::declaration_of(parameter)});
  }
}

}  // namespace

void offer_constants(const Site& site, const ValueTest& suits) {
  // LLVM reads a name before `::` as a modifier with its colon.
  const bool needs_parentheses = site.line.after_word().starts_with("::");
  for (const typing::UserSymbol& symbol : site.scope.names->symbols) {
    const Rank rank = symbol.file == RegisterFile::None ? Rank::Usual : Rank::Rare;
    if (symbol.is_label || !symbol.is_in_force || !site.offers.wants(symbol.name, rank)) continue;
    if (suits && !suits(symbol.value)) continue;
    site.offers.add({.label = std::string(symbol.name),
                     .kind = Kind::Symbol,
                     .rank = rank,
                     .detail = symbol.value ? "= " + std::to_string(*symbol.value) : "",
                     .text = needs_parentheses ? "(" + std::string(symbol.name) + ")" : ""});
  }
}

void offer_constants_in(const Site& site, const std::optional<isa::ValueRange>& range) {
  offer_constants(site, [&](std::optional<std::int64_t> value) { return !value || !range || range->contains(*value); });
}

void offer_labels(const Site& site, Rank rank) {
  for (const typing::UserSymbol& symbol : site.scope.names->symbols) {
    if (symbol.is_label && site.offers.wants(symbol.name, rank))
      site.offers.add({.label = std::string(symbol.name), .kind = Kind::Label, .rank = rank});
  }
}

void offer_macros(const Site& site) {
  const std::vector<typing::UserMacro>& macros = site.scope.names->macros;
  // From the last, which replaces a purged one of the same name.
  std::for_each(macros.rbegin(), macros.rend(), [&](const typing::UserMacro& macro) {
    if (site.offers.wants(macro.name, Rank::Likely)) site.offers.add(macro_item(macro, site));
  });
}

void offer_macro_arguments(const Site& site, const typing::UserMacro& macro) {
  const typing::MacroCall call = typing::call_at_cursor(site.line, macro);
  for (size_t index = 0; call.is_at_argument_start && index < macro.parameters.size(); ++index) {
    if (call.is_given[index]) continue;
    const std::string name(macro.parameters[index].name);
    site.offers.add({.label = name + "=",
                     .kind = Kind::Parameter,
                     .rank = Rank::Likely,
                     .detail = typing::declaration_of(macro.parameters[index]),
                     .text = site.line.after_word().starts_with('=') ? name : ""});
  }
  offer_constants(site);
  offer_labels(site, Rank::Rare);
}

void offer_substitutions(const Site& site) {
  std::for_each(site.line.blocks.rbegin(), site.line.blocks.rend(),
                [&](const typing::OpenBlock& block) { offer_parameters_of(site, block); });
  if (!site.line.is_inside(".endm")) return;
  site.offers.add({.label = "@", .rank = Rank::Rare, .detail = "a number that no other macro call has"});
  site.offers.add({.label = "()", .rank = Rank::Rare, .detail = "ends a parameter's name"});
}

}  // namespace gfxasm::completion
