#include "ide/instruction_pages.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "base/text_forms.h"
#include "ide/field_views.h"
#include "ide/matching_form.h"
#include "ide/operand_phrases.h"
#include "ide/reference_topic.h"
#include "isa/encoding_text.h"
#include "isa/modifier_meanings.h"
#include "isa/register_names.h"

namespace gfxasm {
namespace {

/// With the bars of a Markdown table, this fills a pop-up of 60 columns.
constexpr size_t table_width = 55;

using Fields = std::vector<isa::Field>;

isa::EncodedInstruction view_of(const EncodedInstruction& instruction) {
  return {instruction.target, instruction.canonical, instruction.bytes};
}

/// A lone clause need not start by repeating `subject`, which stands just above it.
void add_clauses(Page& page, std::vector<std::string> clauses, std::string_view subject) {
  const size_t colon = clauses.size() == 1 ? clauses[0].find(": ") : std::string::npos;
  if (colon != std::string::npos && subject.ends_with(clauses[0].substr(0, colon))) clauses[0].erase(0, colon + 2);
  BulletList list;
  for (const std::string& clause : clauses) list.items.push_back(meaning_text(clause));
  if (!list.items.empty()) page.add(std::move(list));
}

/// A field, or the one bit of it that belongs to an operand.
struct OwnBits {
  const isa::Field* field;
  std::vector<isa::BitRun> bits;
};

void add_own_bits(Page& page, const EncodedInstruction& instruction, const std::vector<OwnBits>& own) {
  if (own.empty()) return;
  Text text;
  std::vector<isa::BitRun> all;
  for (const auto& [field, bits] : own) {
    const bool is_one = bits.size() == 1 && bits[0].width() == 1;
    text.plain(all.empty() ? "" : "; ").code(field->name);
    if (bits == field->bits) text.plain(" = " + value_text(*field));
    text.plain(formatted(" in bit{} {}", is_one ? "" : "s", bits_text(bits)));
    all.insert(all.end(), bits.begin(), bits.end());
  }
  page.add(std::move(text));
  page.add(marked_bits(instruction.bytes, all));
}

/// Reserved bits that are zero would take a row each, and say nothing.
void add_fields(Page& page, Fields fields) {
  std::vector<std::string> reserved;
  std::erase_if(fields, [&](const isa::Field& field) {
    const bool is_idle = field.name == "reserved" && field.value == 0;
    if (is_idle) reserved.push_back(bits_text(field.bits));
    return is_idle;
  });
  page.add(field_table(fields, table_width));
  if (!reserved.empty()) page.add("Reserved, and zero: " + joined(reserved, ", "));
}

InstructionPage mnemonic_page(const EncodedInstruction& instruction, const Fields& fields, const WrittenPart& part) {
  const std::optional<Reference> reference =
      find_reference({ReferenceKind::Instruction, part.mnemonic, instruction.target});
  InstructionPage page;
  page.lead.add(CodeBlock{{instruction.canonical}});
  if (reference) page.lead.append(reference->meaning);
  add_encoding(page.lead, instruction);
  add_fields(page.rest, fields);
  if (reference) page.rest.append(reference->facts);
  return page;
}

bool is_same_text(std::string_view left, std::string_view right) {
  return without_blanks(left) == without_blanks(right);
}

std::string_view canonical_operand(const EncodedInstruction& instruction, const WrittenPart& part) {
  const std::vector<isa::PrintedOperand> printed = isa::split_printed(instruction.canonical).operands;
  const std::string_view text = printed[part.operand].text;
  return {text.begin(), part.is_all_operands ? printed.back().text.end() : text.end()};
}

Text operand_heading(const isa::Operand* operand, std::string_view written, std::string_view canonical) {
  Text text;
  if (operand != nullptr) {
    const std::string role = role_of(*operand);
    text.strong(operand->name).plain(role.empty() ? ": " : " (" + role + "): ");
  }
  if (!is_same_text(written, canonical)) text.code(written).plain(" = ");
  return text.code(canonical);
}

std::vector<std::string> operand_clauses(const EncodedInstruction& instruction, const WrittenPart& part,
                                         const isa::Operand* operand) {
  std::vector<std::string> clauses = isa::operand_meaning(view_of(instruction), part.operand);
  const std::string_view bare = isa::bare_operand(canonical_operand(instruction, part));
  std::erase_if(clauses, [&](const std::string& clause) { return clause == bare || clause == "off: no register"; });
  const bool names_half = std::ranges::any_of(clauses, [](const auto& clause) { return contains(clause, " half"); });
  if (!names_half && bare.starts_with('v') && (bare.ends_with(".l") || bare.ends_with(".h"))) {
    clauses.push_back(
        formatted("the {} half of {}", bare.ends_with('l') ? "low" : "high", bare.substr(0, bare.size() - 2)));
  }
  const std::string_view purpose = operand == nullptr ? "" : purpose_of(*operand, lower_case(part.mnemonic));
  if (!purpose.empty() && bare != "off" && bare != "null") clauses.emplace(clauses.begin(), purpose);
  return clauses;
}

/// What a name within an operand means. LLVM prints its own names again, and never a user's symbol that is spelt alike.
std::optional<Reference> name_within(const EncodedInstruction& instruction, const WrittenPart& part,
                                     std::string_view word) {
  const std::string_view written = part.range.in(instruction.written);
  if (contains(written, std::string(word) + "("))
    return find_reference({ReferenceKind::Function, word, instruction.target});
  if (!contains(instruction.canonical, word)) return std::nullopt;
  const bool is_register = (word == "off" || isa::find_special_register(instruction.target, word) != nullptr) &&
                           (part.operand > 0 || !instruction.canonical.starts_with("exp"));
  return find_reference({is_register ? ReferenceKind::Register : ReferenceKind::Symbol, word, instruction.target});
}

void add_name_within(Page& page, const EncodedInstruction& instruction, const WrittenPart& part,
                     std::string_view word) {
  const std::optional<Reference> reference = name_within(instruction, part, word);
  if (!reference) return;
  const isa::Description& description = reference->description;
  page.add(Text().code(word).plain(": ").append(
      Text::marked(description.summary + (description.details.empty() ? "" : " ") + description.details)));
}

InstructionPage operand_page(const EncodedInstruction& instruction, const Fields& fields, const WrittenPart& part,
                             std::string_view word) {
  std::vector<OwnBits> own;
  for (const isa::Field& field : fields) {
    for (const isa::OperandLink& link : field.operands) {
      if (link.index == part.operand) own.push_back({&field, link.bits});
    }
  }
  const isa::Operand* const operand = listed_operand(instruction, part.operand);
  const std::string_view canonical = canonical_operand(instruction, part);
  const std::optional<isa::Description> description = isa::describe_instruction(part.mnemonic, instruction.target);

  InstructionPage page;
  page.lead.add(operand_heading(operand, part.range.in(instruction.written), canonical));
  if (std::ranges::none_of(own, [&](const OwnBits& each) { return holds_unknown_address(instruction, *each.field); }))
    add_clauses(page.lead, operand_clauses(instruction, part, operand), canonical);
  add_name_within(page.lead, instruction, part, word);
  if (description && !description->formula.empty()) page.lead.add(Text().code(description->formula));
  if (operand != nullptr && operand->kind != isa::OperandKind::Token)
    page.lead.add(labelled("Takes, in this encoding", Text::marked(what_fits(*operand))));
  add_own_bits(page.lead, instruction, own);
  page.lead.add(CodeBlock{{instruction.canonical}});
  add_encoding(page.lead, instruction);
  return page;
}

Text modifier_heading(const EncodedInstruction& instruction, const WrittenPart& part) {
  const std::string_view written = part.range.in(instruction.written);
  const std::vector<isa::PrintedModifier> printed = isa::split_printed(instruction.canonical).modifiers;
  const auto canonical = std::ranges::find(printed, part.modifier, &isa::PrintedModifier::name);
  Text text;
  text.code(written);
  if (canonical != printed.end() && !is_same_text(written, canonical->text)) text.plain(" = ").code(canonical->text);
  return text;
}

InstructionPage modifier_page(const EncodedInstruction& instruction, const Fields& fields, const WrittenPart& part,
                              std::string_view word) {
  std::vector<OwnBits> own;
  for (const isa::Field& field : fields) {
    if (std::ranges::count(field.modifiers, part.modifier) > 0) own.push_back({&field, field.bits});
  }
  const std::optional<Reference> reference =
      find_reference({ReferenceKind::Modifier, part.modifier, instruction.target, part.mnemonic});
  const std::vector<std::string> clauses = isa::modifier_meaning(view_of(instruction), part.modifier);

  InstructionPage page;
  page.lead.add(modifier_heading(instruction, part));
  add_clauses(page.lead, clauses, part.range.in(instruction.written));
  if (clauses.empty() && !own.empty() && own[0].field->value == 0) page.lead.add("That is the same as leaving it out.");
  if (reference) page.lead.append(reference->meaning);
  if (word != part.modifier && contains(part.range.in(instruction.written), "swizzle("))
    add_name_within(page.lead, instruction, part, word);
  add_own_bits(page.lead, instruction, own);
  page.lead.add(CodeBlock{{instruction.canonical}});
  add_encoding(page.lead, instruction);
  if (reference) page.rest = reference->facts;
  return page;
}

}  // namespace

InstructionPage page_of_part(const EncodedInstruction& instruction, const WrittenPart& part, std::string_view word) {
  const Fields fields = fields_of(instruction);
  if (part.role == PartRole::Operand) return operand_page(instruction, fields, part, word);
  if (part.role == PartRole::Modifier) return modifier_page(instruction, fields, part, word);
  return mnemonic_page(instruction, fields, part);
}

}  // namespace gfxasm
