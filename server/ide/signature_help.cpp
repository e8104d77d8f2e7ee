#include "ide/signature_help.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/strings.h"
#include "ide/typing/macro_call.h"
#include "ide/typing/phrases.h"
#include "ide/typing/typed_instruction.h"
#include "isa/descriptions.h"
#include "isa/form_traits.h"
#include "isa/modifier_meanings.h"
#include "isa/symbolic_operands.h"

namespace gfxasm {
namespace {

using typing::TypedInstruction;

void add_parameter(Signature& signature, std::string_view separator, std::string_view name, Text documentation) {
  const size_t begin = signature.label.append(separator).size();
  signature.parameters.push_back(
      {TextRange::between(begin, signature.label.append(name).size()), std::move(documentation)});
}

Text summary_of(isa::Topic topic, std::string_view name, const isa::Target& target) {
  const std::optional<isa::Description> description = isa::describe(topic, name, target);
  return description ? Text::marked(description->summary) : Text();
}

Signature macro_signature(const typing::UserMacro& macro, const typing::TypedLine& line) {
  Signature signature{.label = std::string(macro.name),
                      .active_parameter = typing::call_at_cursor(line, macro).parameter};
  for (const typing::UserMacro::Parameter& parameter : macro.parameters) {
    Text text;
    if (parameter.is_required) text.plain("Required.");
    if (parameter.is_vararg) text.plain("Takes the rest of the line.");
    if (!parameter.default_value.empty()) text.plain("If left out, it is ").code(parameter.default_value).plain(".");
    add_parameter(signature, signature.parameters.empty() ? " " : ", ", typing::declaration_of(parameter), text);
  }
  return signature;
}

using Arguments = std::vector<std::pair<std::string_view, std::string_view>>;

Signature call_signature(const syntax::LineGroup& call, const Arguments& arguments, Text documentation) {
  Signature signature{.label = call.name, .documentation = std::move(documentation)};
  for (const auto& [name, text] : arguments)
    add_parameter(signature, signature.parameters.empty() ? "(" : ", ", name, text);
  signature.label += ")";
  if (call.index < arguments.size()) signature.active_parameter = call.index;
  return signature;
}

SignatureHelp swizzle_help(const syntax::LineGroup& call, const isa::Target& target) {
  SignatureHelp help;
  for (const isa::SymbolicName& mode : isa::symbolic_names(target, isa::SymbolSet::SwizzleMode)) {
    if (mode.name == call.items[0].text) help.active = help.signatures.size();
    Arguments arguments{{mode.name, ""}};
    for (const std::string_view name : mode.arguments) arguments.emplace_back(name, "");
    help.signatures.push_back(call_signature(call, arguments, summary_of(isa::Topic::Symbol, mode.name, target)));
  }
  return help;
}

std::optional<SignatureHelp> call_help(const syntax::LineGroup& call, const isa::Target& target) {
  if (call.name == "swizzle") return swizzle_help(call, target);
  Arguments arguments;
  if (call.name == "hwreg") {
    arguments = {{"register", "A name such as HW_REG_MODE, or its number."},
                 {"offset", "The lowest bit, 0..31. Leave out both offset and size for the whole register."},
                 {"size", "How many bits, 1..32."}};
  } else if (call.name == "sendmsg") {
    arguments = {{"message", "A name such as MSG_INTERRUPT, or its number."},
                 {"operation", "Only for a message that has operations."},
                 {"stream", "0..3; only for a geometry shader's operations."}};
  } else {
    return std::nullopt;
  }
  return SignatureHelp{{call_signature(call, arguments, summary_of(isa::Topic::Function, call.name, target))}};
}

/// The modifier of `form` that the cursor is on, or whose name it is typing; null if there is none.
const isa::Modifier* modifier_at_cursor(const isa::Form& form, const TypedInstruction& typed,
                                        const typing::TypedLine& line) {
  if (typed.cursor_operand) return nullptr;
  const std::string word =
      lower_case(line.context.modifier.empty() ? line.context.replaced.in(line.text) : line.context.modifier);
  if (const isa::Modifier* const modifier = form.find_modifier(word)) return modifier;
  const auto found = std::ranges::find_if(form.modifiers, [&](const isa::Modifier& each) {
    return typed.lacks(each, form) && (word.empty() ? each.is_required : each.name.starts_with(word));
  });
  return found == form.modifiers.end() ? nullptr : &*found;
}

/// Of modifiers that stand in each other's place it shows one: that at the cursor, or else the first.
void add_modifiers(Signature& signature, const isa::Form& form, const isa::Modifier* at_cursor,
                   std::string_view mnemonic, const isa::Target& target) {
  std::string_view last_group;
  for (const isa::Modifier& first : form.modifiers) {
    if (!first.group.empty() && std::exchange(last_group, first.group) == first.group) continue;
    const bool is_active =
        at_cursor != nullptr && (at_cursor == &first || (!first.group.empty() && at_cursor->group == first.group));
    const isa::Modifier& shown = is_active ? *at_cursor : first;
    if (is_active) signature.active_parameter = signature.parameters.size();
    const std::string meaning = is_active ? isa::describe_modifier(shown.name, target, mnemonic).value_or("") : "";
    add_parameter(signature, shown.is_required ? " " : " [", typing::pattern_of(shown), Text::marked(meaning));
    if (!shown.is_required) signature.label += "]";
  }
}

Signature form_signature(const typing::Reading& reading, const TypedInstruction& typed, const typing::TypedLine& line,
                         const isa::Target& target) {
  const isa::Form& form = *reading.form;
  const std::string_view mnemonic = typed.mnemonic.instruction->mnemonic;
  Signature signature{.label = typed.mnemonic.typed.name,
                      .documentation = summary_of(isa::Topic::Instruction, mnemonic, target)};
  const bool has_encodings =
      typed.mnemonic.instruction->forms.front().kind != typed.mnemonic.instruction->forms.back().kind;
  if (has_encodings && !form.is_vopd() && !form.suffixes.empty()) signature.label += form.suffixes.front();
  std::string_view separator = " ";
  for (const isa::Operand* const operand : reading.operands) {
    add_parameter(signature, separator, isa::placeholder_of(*operand), typing::sentence_on(*operand));
    separator = operand->kind == isa::OperandKind::ExportTarget ? " " : ", ";
  }
  if (typed.cursor_operand && *typed.cursor_operand < reading.operands.size())
    signature.active_parameter = typed.cursor_operand;
  add_modifiers(signature, form, modifier_at_cursor(form, typed, line), mnemonic, target);
  return signature;
}

/// The readings leave out what stands at the cursor, which is what tells `v1` from `s1` as a second source.
const typing::Reading& best_reading(const TypedInstruction& typed, const typing::TypedLine& line,
                                    const typing::Scope& scope) {
  const typing::WrittenOperand written =
      typing::read_operand(line.context.statement.parts[*line.context.part].text, scope.target, *scope.names);
  const bool is_half_typed_name =
      written.shape == typing::OperandShape::Constant && !written.value && !written.is_literal();
  const auto suits_cursor = [&](const typing::Reading& reading) {
    if (typed.cursor_operand)
      return is_half_typed_name || typing::fits(written, *reading.operands[*typed.cursor_operand], scope.target);
    if (written.text.empty()) return !reading.form->modifiers.empty() && reading.form->kind <= isa::FormKind::E64;
    return modifier_at_cursor(*reading.form, typed, line) != nullptr;
  };
  return *std::ranges::min_element(typed.readings, {}, [&](const typing::Reading& reading) {
    return std::tuple(!suits_cursor(reading), typed.lacks_modifier_of(*reading.form),
                      isa::starts_with_off(*reading.form));
  });
}

std::optional<SignatureHelp> instruction_help(const typing::TypedLine& line, const typing::Scope& scope) {
  const TypedInstruction typed = typing::instruction_at_cursor(line, scope);
  if (typed.readings.empty()) return std::nullopt;
  const typing::Reading& best = best_reading(typed, line, scope);
  const Signature active = form_signature(best, typed, line, scope.target);
  if (active.parameters.empty()) return std::nullopt;
  SignatureHelp help;
  for (const isa::Form* const form : typing::usable_forms(typed.mnemonic.forms, line, typed, scope)) {
    Signature signature =
        form == best.form ? active : form_signature(typing::whole_reading(*form), typed, line, scope.target);
    const size_t index =
        std::ranges::find(help.signatures, signature.label, &Signature::label) - help.signatures.begin();
    if (index == help.signatures.size()) help.signatures.push_back(std::move(signature));
    if (form != best.form) continue;
    help.active = index;
    help.signatures[index] = active;
  }
  return help;
}

}  // namespace

std::optional<SignatureHelp> signature_help(typing::Snapshots snapshots, const Cursor& cursor) {
  const std::optional<typing::TypedLine> line = typing::typed_line(cursor.file, cursor.offset);
  if (!line || !line->context.part || line->context.place == syntax::Place::Comment ||
      line->is_inside(".end_amdgpu_metadata"))
    return std::nullopt;
  const typing::Scope scope = typing::scopes_of(snapshots, *line).front();
  if (line->context.call) {
    if (std::optional<SignatureHelp> help = call_help(*line->context.call, scope.target)) return help;
  }
  if (const typing::UserMacro* const macro = scope.names->find_macro(line->context.statement.mnemonic.text))
    return macro->parameters.empty() ? std::nullopt : std::optional(SignatureHelp{{macro_signature(*macro, *line)}});
  return instruction_help(*line, scope);
}

}  // namespace gfxasm
