#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "ide/completion/places.h"
#include "ide/typing/phrases.h"
#include "isa/directives.h"

namespace gfxasm::completion {
namespace {

Item directive_item(const isa::Directive& directive, Rank rank) {
  return {.label = std::string(directive.name),
          .kind = Kind::Directive,
          .rank = rank,
          .detail = std::string(directive.parameters),
          .subject = {std::string(directive.name)}};
}

bool may_stand_here(const isa::Directive& directive, const typing::TypedLine& line) {
  if (directive.inside.empty()) return true;
  const std::string_view closer = isa::find_directive(directive.inside)->closer;
  return directive.name == ".exitm" ? line.is_inside(closer) : line.is_directly_inside(closer);
}

/// LLVM demands that these two agree with the target.
isa::ValueRange range_on(const isa::DescriptorField& field, const isa::Target& target) {
  if (field.name == ".amdhsa_reserve_xnack_mask" && target.xnack == isa::FeatureSetting::Off) return {0, 0};
  if (field.name == ".amdhsa_wavefront_size32" && field.default_value)
    return {*field.default_value, *field.default_value};
  return field.range;
}

Item field_item(const isa::DescriptorField& field, const Site& site) {
  const isa::ValueRange range = range_on(field, site.target);
  Item item{.label = std::string(field.name),
            .kind = Kind::DescriptorField,
            .rank = field.is_required ? Rank::Needed : Rank::Usual,
            .detail = typing::phrase_of(range),
            .subject = {std::string(field.name)}};
  if (field.is_required) item.detail += ", required";
  if (field.default_value) item.detail += formatted(", default {}", *field.default_value);
  if (site.context.statement.parts.empty())
    item.snippet.text(item.label + " ").placeholder(std::to_string(field.default_value.value_or(range.min)));
  return item;
}

void offer_built_in_symbols(const Site& site) {
  if (!site.scope.is_hsa) return;
  for (const char* const name : {".amdgcn.next_free_vgpr", ".amdgcn.next_free_sgpr", ".amdgcn.gfx_generation_number",
                                 ".amdgcn.gfx_generation_minor", ".amdgcn.gfx_generation_stepping"}) {
    site.offers.add({.label = name, .kind = Kind::BuiltInName, .subject = {name}});
  }
}

void offer_field_values(const Site& site, const isa::DescriptorField& field) {
  constexpr std::int64_t most_listed = 3;
  const isa::ValueRange range = range_on(field, site.target);
  for (std::int64_t value = range.min; range.max <= most_listed && value <= range.max; ++value) {
    site.offers.add({.label = std::to_string(value),
                     .rank = Rank::Likely,
                     .detail = value == field.default_value ? "default" : ""});
  }
  if (range.max > most_listed) offer_built_in_symbols(site);
  offer_constants(site);
}

}  // namespace

void offer_directives(const Site& site) {
  for (const isa::Directive& directive : isa::directives()) {
    if (may_stand_here(directive, site.line))
      site.offers.add(directive_item(directive, directive.inside.empty() ? Rank::Usual : Rank::Likely));
  }
}

void offer_descriptor_fields(const Site& site) {
  const std::string_view text = site.line.file->text();
  const typing::BlockBody body = typing::innermost_body(site.line);
  for (const isa::DescriptorField& field : isa::descriptor_fields(site.target)) {
    const auto sets_it = [&](TextRange statement) { return word_from(text, statement.begin).in(text) == field.name; };
    if (std::ranges::none_of(body.statements, sets_it)) site.offers.add(field_item(field, site));
  }
  if (!body.is_closed) site.offers.add(directive_item(*isa::find_directive(".end_amdhsa_kernel"), Rank::Likely));
}

void offer_directive_arguments(const Site& site) {
  const std::string name = lower_case(site.context.statement.mnemonic.text);
  if (name.empty()) return;
  if (const isa::DescriptorField* const field = isa::find_descriptor_field(site.target, name))
    return offer_field_values(site, *field);
  if (name == ".purgem") return offer_macros(site);
  const isa::Directive* const directive = isa::find_directive(name);
  if (directive != nullptr && (directive->parameters.empty() || directive->parameters.starts_with('"'))) return;
  const bool takes_name = directive != nullptr && directive->parameters.starts_with("NAME") && site.context.part == 0U;
  offer_labels(site, takes_name ? Rank::Likely : Rank::Rare);
  offer_constants(site);
  if (!takes_name && (name.starts_with('.') || name == "=")) offer_built_in_symbols(site);
}

}  // namespace gfxasm::completion
