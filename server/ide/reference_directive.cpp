// The pages of directives, descriptor fields and metadata keys.
#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/strings.h"
#include "ide/reference_topic.h"
#include "isa/directives.h"
#include "isa/metadata_keys.h"

namespace gfxasm {
namespace {

void add_field_facts(Reference& reference, const isa::DescriptorField& field) {
  reference.syntax.lines[0] += " VALUE";
  std::string text = range_text(field.range);
  if (field.step > 1) text += formatted(", in steps of {}", field.step);
  if (field.is_required) text += "; required";
  if (field.default_value) text += formatted("; {} if left out", *field.default_value);
  reference.facts.add(labelled(formatted("On {}", reference.target.chip->name), text));
  add_targets(reference);
}

void add_directive_facts(Reference& reference, const ReferenceQuery& query) {
  reference.name = lower_case(query.name);
  reference.syntax.lines = {reference.name};
  if (const isa::DescriptorField* const field = isa::find_descriptor_field(reference.target, reference.name))
    return add_field_facts(reference, *field);
  const isa::Directive* const directive = isa::find_directive(reference.name);
  if (directive == nullptr) return;
  if (!directive->parameters.empty()) reference.syntax.lines[0].append(" ").append(directive->parameters);
  if (!directive->closer.empty())
    reference.syntax.lines.insert(reference.syntax.lines.end(), {"  ...", std::string(directive->closer)});
}

Chips chips_with_directive(const ReferenceQuery& query) {
  const Chips chips = isa::chips_with_descriptor_field(lower_case(query.name));
  return chips.empty() ? all_chips() : chips;
}

std::vector<std::string_view> directive_names() {
  std::vector<std::string_view> names;
  for (const isa::Directive& directive : isa::directives()) names.push_back(directive.name);
  for (const isa::Chip& chip : isa::chips()) {
    for (const isa::DescriptorField& field : isa::descriptor_fields(isa::default_target(chip)))
      names.push_back(field.name);
  }
  return names;
}

struct Level {
  isa::MetadataLevel level;
  std::string_view label;
};

constexpr std::array<Level, 3> levels{{{isa::MetadataLevel::Root, "At the top of the metadata"},
                                       {isa::MetadataLevel::Kernel, "In a kernel's metadata"},
                                       {isa::MetadataLevel::Argument, "In an argument's metadata"}}};

std::string type_text(const isa::MetadataKey& key) {
  static constexpr std::array<std::string_view, 6> names{"an integer",         "true or false",     "a string",
                                                         "a list of integers", "a list of strings", "a list of maps"};
  return key.length > 0 ? formatted("a list of {} integers", key.length)
                        : std::string(names.at(static_cast<size_t>(key.type)));
}

void add_metadata_facts(Reference& reference, const ReferenceQuery& query) {
  for (const auto& [level, label] : levels) {
    const isa::MetadataKey* const key = isa::find_metadata_key(level, query.name);
    if (key == nullptr) continue;
    reference.facts.add(labelled(label, type_text(*key) + (key->is_required ? "; required" : "; optional")));
    if (!key->values.empty()) reference.facts.add(labelled("Values", code_list(key->values)));
  }
}

std::vector<std::string_view> metadata_names() {
  std::vector<std::string_view> names;
  for (const Level& each : levels) {
    for (const isa::MetadataKey& key : isa::metadata_keys(each.level)) names.push_back(key.name);
  }
  return names;
}

}  // namespace

constexpr ReferenceTopic directive_topic{
    .chips = chips_with_directive,
    .describe = [](const ReferenceQuery& query,
                   const isa::Target& target) { return isa::describe(isa::Topic::Directive, query.name, target); },
    .add_facts = add_directive_facts,
    .names = directive_names,
};

constexpr ReferenceTopic metadata_topic{
    .chips = [](const ReferenceQuery&) { return all_chips(); },
    .describe = [](const ReferenceQuery& query,
                   const isa::Target& target) { return isa::describe(isa::Topic::MetadataKey, query.name, target); },
    .add_facts = add_metadata_facts,
    .names = metadata_names,
};

}  // namespace gfxasm
