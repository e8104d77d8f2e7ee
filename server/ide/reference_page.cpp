#include "ide/reference_page.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/format.h"
#include "base/strings.h"
#include "base/text_forms.h"
#include "ide/field_views.h"
#include "ide/reference_topic.h"

namespace gfxasm {
namespace {

constexpr size_t most_other_meanings = 3;

struct Kind {
  std::string_view name;
  const ReferenceTopic* topic;
};

/// In the order of `ReferenceKind`.
constexpr std::array<Kind, 7> kinds{{{"instruction", &instruction_topic},
                                     {"register", &register_topic},
                                     {"modifier", &modifier_topic},
                                     {"directive", &directive_topic},
                                     {"metadata-key", &metadata_topic},
                                     {"function", &function_topic},
                                     {"symbol", &symbol_topic}}};

/// The query's own target if it can be, then its other wave size, then the nearest chips; with no target, the newest.
std::optional<isa::Target> target_to_describe(const ReferenceTopic& topic, const ReferenceQuery& query,
                                              std::vector<const isa::Chip*> chips) {
  const auto fits = [&](const isa::Target& target) { return topic.describe(query, target).has_value(); };
  if (query.target && std::ranges::count(chips, query.target->chip) > 0 && fits(*query.target)) return query.target;
  const size_t wanted = query.target ? isa::index_of(*query.target->chip) : isa::chips().size();
  std::ranges::stable_sort(chips, {}, [&](const isa::Chip* chip) {
    const size_t index = isa::index_of(*chip);
    return std::tuple(chip->is_generic() && index != wanted,
                      index != wanted && topic.is_alias != nullptr && topic.is_alias(query.name, *chip),
                      std::max(index, wanted) - std::min(index, wanted));
  });
  for (const isa::Chip* const chip : chips) {
    for (const int wave_size : chip->wave_sizes()) {
      if (const isa::Target target{chip, wave_size}; fits(target)) return target;
    }
  }
  return std::nullopt;
}

void add_absence(Reference& reference, const isa::Target& wanted) {
  if (wanted.chip == reference.target.chip) {
    reference.meaning.add(Text().strong(formatted("Only in wave{}.", reference.target.wave_size)));
    return;
  }
  reference.meaning.add(Text()
                            .strong(formatted("Not on {}.", wanted.chip->name))
                            .plain(formatted(" This page is for {}.", reference.target.chip->name)));
}

/// The formula of a directive or a function shows how it is written.
bool has_syntax_as_formula(const Reference& reference) {
  return (reference.kind == ReferenceKind::Directive || reference.kind == ReferenceKind::Function) &&
         reference.description.formula.starts_with(lower_case(reference.name));
}

void add_description(Reference& reference) {
  const auto& [summary, formula, details] = reference.description;
  reference.meaning.add(contains(summary, "`") ? Text::marked(summary) : meaning_text(summary));
  if (!formula.empty() && !has_syntax_as_formula(reference)) reference.meaning.add(Text().code(formula));
  if (!details.empty()) reference.meaning.add(Text::marked(details));
}

/// A reader who named no target must not take one chip's meaning for that of all.
void add_other_meanings(Reference& reference, const ReferenceTopic& topic, const ReferenceQuery& query) {
  std::vector<std::pair<std::string, std::vector<const isa::Chip*>>> groups;
  for (const isa::Chip* const chip : reference.chips) {
    const std::optional<isa::Description> there = topic.describe(query, isa::default_target(*chip));
    if (chip->is_generic() || !there || there->summary == reference.description.summary) continue;
    auto group = std::ranges::find(groups, there->summary, &decltype(groups)::value_type::first);
    if (group == groups.end()) group = groups.insert(group, {there->summary, {}});
    group->second.push_back(chip);
  }
  BulletList list;
  for (const auto& [summary, chips] : groups) {
    if (list.items.size() < most_other_meanings)
      list.items.push_back(Text::marked(formatted("On {}: {}", isa::summary_of(chips), summary)));
  }
  if (!list.items.empty()) reference.meaning.add(std::move(list));
}

}  // namespace

std::string_view name_of(ReferenceKind kind) {
  return kinds.at(static_cast<size_t>(kind)).name;
}

std::optional<Reference> find_reference(const ReferenceQuery& query) {
  if (query.name.empty()) return std::nullopt;
  const ReferenceTopic& topic = *kinds.at(static_cast<size_t>(query.kind)).topic;
  Reference reference{.kind = query.kind, .name = std::string(query.name), .chips = topic.chips(query)};
  const std::optional<isa::Target> target = target_to_describe(topic, query, reference.chips);
  if (!target) return std::nullopt;
  reference.target = *target;
  reference.description = topic.describe(query, *target).value_or(isa::Description());
  reference.syntax.lines = {reference.name};
  if (query.target && *query.target != *target) add_absence(reference, *query.target);
  add_description(reference);
  if (!query.target) add_other_meanings(reference, topic, query);
  topic.add_facts(reference, query);
  if (has_syntax_as_formula(reference)) reference.syntax.lines[0] = reference.description.formula;
  return reference;
}

Page page_of(const Reference& reference) {
  Page page{{reference.syntax}};
  page.append(reference.meaning);
  page.append(reference.facts);
  return page;
}

std::vector<Reference> references_named(std::string_view name, const std::optional<isa::Target>& target) {
  const std::string word(trimmed(name.substr(0, name.find_first_of(":(["))));
  std::vector<Reference> found;
  for (const std::string& spelling : {word, lower_case(word), upper_case(word), "." + lower_case(word)}) {
    for (size_t kind = 0; kind < kinds.size(); ++kind) {
      if (std::optional<Reference> reference = find_reference({static_cast<ReferenceKind>(kind), spelling, target}))
        found.push_back(std::move(*reference));
    }
    if (!found.empty()) break;
  }
  return found;
}

std::vector<std::string_view> reference_names() {
  std::vector<std::string_view> names;
  for (const Kind& kind : kinds) std::ranges::copy(kind.topic->names(), std::back_inserter(names));
  return names;
}

}  // namespace gfxasm
