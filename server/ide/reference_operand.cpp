// The pages of the names that stand in operands: registers, functions such as `hwreg`, and named values.
#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/strings.h"
#include "ide/reference_topic.h"
#include "ide/register_files.h"
#include "isa/field_values.h"
#include "isa/modifier_meanings.h"
#include "isa/modifiers.h"
#include "isa/register_names.h"
#include "isa/symbolic_operands.h"

namespace gfxasm {
namespace {

template <typename Predicate>
Chips chips_where(Predicate holds) {
  Chips chips = all_chips();
  std::erase_if(chips, [&](const isa::Chip* chip) { return !holds(isa::default_target(*chip)); });
  return chips;
}

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_first_of("0123456789"));
}

/// How many registers the file of `name` has. Nothing if `name` is in no file.
std::optional<int> file_size(std::string_view name, const isa::Target& target) {
  const RegisterFile file = file_with_prefix(without_number(name));
  return file == RegisterFile::None ? std::nullopt : std::optional(size_of_file(target, file));
}

Chips chips_with_register(const ReferenceQuery& query) {
  if (Chips chips = isa::chips_with_special_register(query.name); !chips.empty()) return chips;
  const std::int64_t number = parse_integer(query.name.substr(without_number(query.name).size())).value_or(0);
  return chips_where([&](const isa::Target& target) { return number < file_size(query.name, target).value_or(1); });
}

void add_register_facts(Reference& reference, const ReferenceQuery& query) {
  const std::string label = formatted("On {}", reference.target.chip->name);
  if (const isa::SpecialRegister* const special = isa::find_special_register(reference.target, query.name)) {
    const std::vector<int>& widths = special->widths_bits;
    reference.facts.add(labelled(label, formatted("{}{} bits, {}", widths.size() > 1 ? "32 or " : "", widths.back(),
                                                  special->is_writable ? "writable" : "read-only")));
  } else if (const std::optional<int> size = file_size(query.name, reference.target)) {
    reference.facts.add(
        labelled(label, Text::marked(formatted("`{0}0` to `{0}{1}`", without_number(query.name), *size - 1))));
  }
  add_targets(reference);
}

std::vector<std::string_view> register_names() {
  std::vector<std::string_view> names;
  for (const isa::Chip& chip : isa::chips()) {
    for (const isa::SpecialRegister& special : isa::special_registers(isa::default_target(chip)))
      names.push_back(special.name);
  }
  return names;
}

/// The name under which the database lists it: "attr" for "attr3.x", and "SQ_RSRC_IMG_2D" for "2D".
std::string listed_name(std::string_view name) {
  if (without_number(name) == "attr") return "attr";
  const bool is_dimension = name == "CUBE" || (name.size() > 1 && name[1] == 'D' && without_number(name).empty());
  return (is_dimension ? "SQ_RSRC_IMG_" : "") + std::string(name);
}

const isa::SymbolicName* find_symbolic(std::string_view name, const isa::Target& target) {
  for (const isa::SymbolSet set : isa::symbol_sets()) {
    if (const isa::SymbolicName* const found = isa::find_symbolic_name(target, set, listed_name(name))) return found;
  }
  return nullptr;
}

Chips chips_with_symbolic(std::string_view name) {
  Chips chips;
  for (const isa::SymbolSet set : isa::symbol_sets())
    std::ranges::copy(isa::chips_with_symbolic_name(set, listed_name(name)), std::back_inserter(chips));
  std::ranges::sort(chips);
  chips.erase(std::ranges::unique(chips).begin(), chips.end());
  return chips;
}

/// The modifiers that have `name` as a value.
std::vector<std::string_view> modifiers_taking(std::string_view name) {
  std::vector<std::string_view> modifiers = isa::modifier_names();
  std::erase_if(modifiers, [&](std::string_view each) { return !isa::describe_modifier_value(each, name); });
  return modifiers;
}

Chips chips_with_symbol(const ReferenceQuery& query) {
  if (Chips chips = chips_with_symbolic(query.name); !chips.empty()) return chips;
  const std::vector<std::string_view> modifiers = modifiers_taking(query.name);
  return modifiers.empty() ? all_chips() : isa::chips_with_modifier(modifiers[0]);
}

std::optional<isa::Description> describe_symbol(const ReferenceQuery& query, const isa::Target& target) {
  if (auto description = isa::describe(isa::Topic::Symbol, query.name, target)) return description;
  std::vector<std::string_view> modifiers = modifiers_taking(query.name);
  if (modifiers.empty()) return std::nullopt;
  const std::string meaning = isa::describe_modifier_value(modifiers[0], query.name).value_or("");
  if (query.name.starts_with("BUF_")) modifiers = {"format"};
  return isa::Description{.summary = formatted("A value of `{}`: {}.", joined(modifiers, "`, `"), meaning)};
}

void add_symbolic_facts(Reference& reference, const isa::SymbolicName& symbolic) {
  const std::string_view chip = reference.target.chip->name;
  if (symbolic.value) reference.facts.add(labelled(formatted("Value on {}", chip), std::to_string(*symbolic.value)));
  if (symbolic.range && reference.kind == ReferenceKind::Function)
    reference.facts.add(labelled(formatted("On {}", chip), range_text(*symbolic.range)));
  if (!symbolic.arguments.empty()) reference.facts.add(labelled("Takes", code_list(symbolic.arguments)));
  if (contains(symbolic.example, symbolic.name))
    reference.facts.add(labelled("Example", Text().code(symbolic.example)));
}

void add_symbol_facts(Reference& reference, const ReferenceQuery& query) {
  const isa::SymbolicName* const symbolic = find_symbolic(query.name, reference.target);
  if (symbolic != nullptr) add_symbolic_facts(reference, *symbolic);
  if (symbolic != nullptr || reference.chips.size() < isa::chips().size()) add_targets(reference);
}

std::vector<std::string_view> symbolic_names() {
  std::vector<std::string_view> names;
  for (const isa::Chip& chip : isa::chips()) {
    for (const isa::SymbolSet set : isa::symbol_sets()) {
      for (const isa::SymbolicName& each : isa::symbolic_names(isa::default_target(chip), set))
        names.push_back(each.name);
    }
  }
  for (const std::string_view modifier : isa::modifier_names()) {
    for (const isa::ValueTable& table : isa::value_tables(modifier)) {
      for (const isa::NamedValue& value : table.values) {
        if (value.name != lower_case(value.name) && !value.text.empty()) names.push_back(value.name);
      }
    }
  }
  return names;
}

struct NamingFunction {
  std::string_view name;
  isa::SymbolSet arguments;
};

constexpr std::array<NamingFunction, 4> naming_functions{{{"hwreg", isa::SymbolSet::HardwareRegister},
                                                          {"sendmsg", isa::SymbolSet::Message},
                                                          {"swizzle", isa::SymbolSet::SwizzleMode},
                                                          {"gpr_idx", isa::SymbolSet::GprIndexMode}}};

Chips chips_with_function(const ReferenceQuery& query) {
  if (Chips chips = chips_with_symbolic(query.name); !chips.empty()) return chips;
  const auto* const function = std::ranges::find(naming_functions, query.name, &NamingFunction::name);
  if (function == naming_functions.end()) return all_chips();
  return chips_where(
      [&](const isa::Target& target) { return !isa::symbolic_names(target, function->arguments).empty(); });
}

void add_function_facts(Reference& reference, const ReferenceQuery& query) {
  reference.syntax.lines[0] += "(...)";
  if (const auto* const function = std::ranges::find(naming_functions, query.name, &NamingFunction::name);
      function != naming_functions.end()) {
    std::vector<std::string_view> names;
    for (const isa::SymbolicName& each : isa::symbolic_names(reference.target, function->arguments))
      names.push_back(each.name);
    reference.facts.add(labelled(formatted("Names on {}", reference.target.chip->name), code_list(names)));
  }
  add_symbol_facts(reference, query);
}

std::vector<std::string_view> function_names() {
  std::vector<std::string_view> names(naming_functions.size());
  std::ranges::transform(naming_functions, names.begin(), &NamingFunction::name);
  return names;
}

}  // namespace

constexpr ReferenceTopic register_topic{
    .chips = chips_with_register,
    .describe = [](const ReferenceQuery& query,
                   const isa::Target& target) { return isa::describe(isa::Topic::Register, query.name, target); },
    .add_facts = add_register_facts,
    .names = register_names,
};

constexpr ReferenceTopic function_topic{
    .chips = chips_with_function,
    .describe = [](const ReferenceQuery& query,
                   const isa::Target& target) { return isa::describe(isa::Topic::Function, query.name, target); },
    .add_facts = add_function_facts,
    .names = function_names,
};

constexpr ReferenceTopic symbol_topic{
    .chips = chips_with_symbol,
    .describe = describe_symbol,
    .add_facts = add_symbol_facts,
    .names = symbolic_names,
};

}  // namespace gfxasm
