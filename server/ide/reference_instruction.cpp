#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "ide/operand_phrases.h"
#include "ide/reference_topic.h"
#include "isa/memo.h"
#include "isa/renames.h"

namespace gfxasm {
namespace {

using Forms = std::vector<const isa::Form*>;

constexpr size_t most_syntax_lines = 4;
constexpr size_t most_replacements = 3;

template <typename T>
void add_once(std::vector<T>& items, T item) {
  if (std::ranges::count(items, item) == 0) items.push_back(std::move(item));
}

/// The forms whose operands the page lists. DPP and SDWA forms only narrow those.
Forms main_forms(const isa::Instruction& instruction) {
  Forms forms;
  for (const isa::Form& form : instruction.forms) {
    if (form.kind == instruction.forms[0].kind || form.kind == isa::FormKind::E64) forms.push_back(&form);
  }
  return forms;
}

/// What tells `form` from `first`, as words to put before what an operand takes in it.
std::string qualifier_of(const isa::Form& form, const isa::Form& first) {
  if (form.kind != first.kind) return "in `_e64`,";
  for (const isa::Operand& operand : form.operands) {
    const isa::Operand* const before = first.find_operand(operand.name);
    if (before != nullptr && before->kind == operand.kind) continue;
    if (operand.kind == isa::OperandKind::Token) return formatted("with `{}`,", operand.token);
    if (operand.kind == isa::OperandKind::Register) return formatted("with `{}`,", operand.name);
  }
  std::vector<std::string_view> required;
  for (const isa::Modifier& modifier : form.modifiers) {
    if (modifier.is_required && modifier.kind == isa::ModifierKind::Flag) required.push_back(modifier.name);
  }
  return required.empty() ? "or" : formatted("with `{}`,", joined(required, " "));
}

/// The operands of all the forms, in the order in which they are written.
std::vector<std::string_view> operand_names(Forms forms) {
  std::ranges::stable_sort(forms, std::greater(), [](const isa::Form* form) {
    return std::ranges::count_if(form->operands, [](const auto& each) { return each.kind != isa::OperandKind::Token; });
  });
  std::vector<std::string_view> names;
  for (const isa::Form* const form : forms) {
    for (const isa::Operand& operand : form->operands) {
      if (operand.kind != isa::OperandKind::Token) add_once(names, operand.name);
    }
  }
  return names;
}

Text operand_line(std::string_view name, const Forms& forms) {
  std::vector<std::string> seen;
  std::string line;
  const isa::Form* first = nullptr;
  for (const isa::Form* const form : forms) {
    const isa::Operand* const operand = form->find_operand(name);
    if (operand == nullptr || operand->kind == isa::OperandKind::Token) continue;
    const std::string fits = what_fits(*operand);
    if (first == nullptr) {
      first = form;
      const std::string role = role_of(*operand);
      line = formatted("`{}`{}: {}", name, role.empty() ? "" : " (" + role + ")", fits);
    } else if (std::ranges::count(seen, fits) == 0) {
      line += formatted("; {} {}", qualifier_of(*form, *first), fits);
    }
    seen.push_back(fits);
  }
  return Text::marked(line);
}

void add_operands(Reference& reference, const isa::Instruction& instruction) {
  Forms forms = main_forms(instruction);
  const bool has_halves = std::ranges::any_of(forms, &isa::Form::uses_halves);
  const bool has_wholes = !std::ranges::all_of(forms, &isa::Form::uses_halves);
  if (has_wholes) std::erase_if(forms, [](const isa::Form* form) { return form->uses_halves(); });
  reference.syntax.lines.clear();
  for (const isa::Form* const form : forms) {
    if (reference.syntax.lines.size() < most_syntax_lines)
      add_once(reference.syntax.lines, syntax_of(reference.name, *form));
  }
  const std::vector<std::string_view> names = operand_names(forms);
  if (names.empty()) return;
  BulletList list;
  for (const std::string_view name : names) list.items.push_back(operand_line(name, forms));
  if (has_halves && has_wholes) list.items.push_back(Text::marked("16-bit VGPRs may all be written with `.l` or `.h`"));
  reference.facts.add(Text().strong(formatted("Operands on {}", reference.target.chip->name)));
  reference.facts.add(std::move(list));
}

void add_implicit_registers(Page& page, const isa::Form& form) {
  Text text;
  if (!form.implicit_reads.empty()) text.plain("reads ").append(code_list(form.implicit_reads));
  if (!form.implicit_writes.empty())
    text.plain(form.implicit_reads.empty() ? "writes " : "; writes ").append(code_list(form.implicit_writes));
  if (!text.runs().empty()) page.add(labelled("Implicitly", text));
}

std::string_view label_of(isa::FormKind kind) {
  using enum isa::FormKind;
  switch (kind) {
    case E32: return "`_e32`";
    case E64: return "`_e64`";
    case Dpp:
    case Dpp8: return "`_dpp`";
    case E64Dpp:
    case E64Dpp8: return "`_e64_dpp`";
    case Sdwa: return "`_sdwa`";
    case VopdX:
    case Vopd3X: return "before `::`";
    case VopdY:
    case Vopd3Y: return "after `::`";
    case Plain: break;
  }
  return "plain";
}

struct EncodingModifiers {
  std::string_view label;
  std::vector<std::string_view> names;
};

std::vector<EncodingModifiers> modifiers_by_encoding(const isa::Instruction& instruction) {
  std::vector<EncodingModifiers> encodings;
  for (const isa::Form& form : instruction.forms) {
    auto encoding = std::ranges::find(encodings, label_of(form.kind), &EncodingModifiers::label);
    if (encoding == encodings.end()) encoding = encodings.insert(encoding, {label_of(form.kind), {}});
    for (const isa::Modifier& modifier : form.modifiers) add_once(encoding->names, modifier.name);
  }
  return encodings;
}

/// Leaves out the long list of DPP controls the second time.
Text modifiers_text(const EncodingModifiers& encoding, const std::vector<EncodingModifiers>& all) {
  const auto dpp = std::ranges::find(all, label_of(isa::FormKind::Dpp), &EncodingModifiers::label);
  std::vector<std::string_view> names = encoding.names;
  if (encoding.label != label_of(isa::FormKind::E64Dpp) || dpp == all.end())
    return names.empty() ? Text("none") : code_list(names);
  std::erase_if(names, [&](std::string_view name) { return std::ranges::count(dpp->names, name) > 0; });
  return Text::marked(names.empty() ? "as `_dpp`" : "as `_dpp`, and ").append(code_list(names));
}

void add_modifiers(Page& page, const isa::Instruction& instruction) {
  const std::vector<EncodingModifiers> encodings = modifiers_by_encoding(instruction);
  if (std::ranges::all_of(encodings, [](const EncodingModifiers& each) { return each.names.empty(); })) return;
  if (encodings.size() == 1) return page.add(labelled("Modifiers", code_list(encodings[0].names)));
  BulletList list;
  for (const EncodingModifiers& encoding : encodings)
    list.items.push_back(Text::marked(encoding.label).plain(": ").append(modifiers_text(encoding, encodings)));
  page.add(Text().strong("Modifiers, by encoding"));
  page.add(std::move(list));
}

void add_other_names(Reference& reference, const isa::Instruction& instruction) {
  static isa::Memo<std::pair<const isa::Chip*, std::string_view>, std::vector<isa::OtherName>> memo;
  const std::vector<isa::OtherName>& others = memo.get({reference.target.chip, instruction.mnemonic}, [&] {
    return isa::other_names(instruction.mnemonic, reference.target);
  });
  Text text;
  const auto add = [&](std::string_view name, std::string_view where) {
    if (name != reference.name) text.plain(text.runs().empty() ? "" : "; ").code(name).plain(" ").plain(where);
  };
  const std::string here = formatted("on {}", reference.target.chip->name);
  for (const std::string_view alias : instruction.aliases) {
    if (std::ranges::count(others, alias, &isa::OtherName::mnemonic) == 0) add(alias, here);
  }
  for (const isa::OtherName& other : others) add(other.mnemonic, "on " + isa::summary_of(other.chips));
  if (!text.runs().empty()) reference.facts.add(labelled("Also called", text));
}

void add_replacements(Reference& reference, const isa::Target& wanted) {
  BulletList list;
  for (const isa::Replacement& offer : isa::replacements_on(reference.name, wanted)) {
    Text item = offer.code.empty() ? Text("Nothing") : code_list({offer.code.begin(), offer.code.end()});
    if (!offer.note.empty()) item.plain(". ").append(Text::marked(offer.note));
    if (list.items.size() < most_replacements) list.items.push_back(std::move(item));
  }
  if (list.items.empty()) return;
  reference.meaning.add(Text().strong(formatted("In its place on {}", wanted.chip->name)));
  reference.meaning.add(std::move(list));
}

void add_facts(Reference& reference, const ReferenceQuery& query) {
  reference.name = isa::split_mnemonic(query.name).name;
  const isa::Instruction& instruction = *isa::find_instruction(reference.target, reference.name);
  if (instruction.mnemonic != reference.name) {
    reference.meaning.add(Text::marked(
        formatted("On {} it is another name for `{}`.", reference.target.chip->name, instruction.mnemonic)));
  }
  if (query.target && query.target->chip != reference.target.chip) add_replacements(reference, *query.target);
  add_operands(reference, instruction);
  add_implicit_registers(reference.facts, instruction.forms[0]);
  add_modifiers(reference.facts, instruction);
  if (!instruction.forms[0].operands.empty())
    reference.facts.add(labelled("Example", Text().code(instruction.forms[0].example)));
  add_targets(reference);
  add_other_names(reference, instruction);
}

}  // namespace

constexpr ReferenceTopic instruction_topic{
    .chips = [](const ReferenceQuery& query) { return isa::chips_with_mnemonic(isa::split_mnemonic(query.name).name); },
    .describe =
        [](const ReferenceQuery& query, const isa::Target& target) {
          const bool has_it = isa::find_instruction(target, isa::split_mnemonic(query.name).name) != nullptr;
          return has_it ? isa::describe_instruction(query.name, target) : std::nullopt;
        },
    .add_facts = add_facts,
    .names = isa::all_mnemonics,
    .is_alias =
        [](std::string_view typed, const isa::Chip& chip) {
          const isa::ResolvedMnemonic resolved = isa::resolve_mnemonic(isa::default_target(chip), typed);
          return resolved.instruction != nullptr && resolved.instruction->mnemonic != resolved.typed.name;
        },
};

}  // namespace gfxasm
