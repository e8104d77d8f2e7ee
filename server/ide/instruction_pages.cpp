#include "ide/instruction_pages.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "ide/field_views.h"
#include "ide/operand_phrases.h"
#include "ide/reference_page.h"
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

void add_clauses(Page& page, const std::vector<std::string>& clauses) {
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
    text.plain(formatted("{}{} {}", all.empty() ? "Bit" : "; bit", is_one ? "" : "s", bits_text(bits)));
    text.plain(bits == field->bits ? ": " : " of ").code(field->name);
    if (bits == field->bits) text.plain(" = " + value_text(*field));
    all.insert(all.end(), bits.begin(), bits.end());
  }
  page.add(std::move(text));
  page.add(marked_bits(instruction.bytes, all));
}

InstructionPage mnemonic_page(const EncodedInstruction& instruction, const Fields& fields, const WrittenPart& part) {
  const std::optional<Reference> reference =
      find_reference({ReferenceKind::Instruction, part.mnemonic, instruction.target});
  InstructionPage page;
  page.lead.add(CodeBlock{{instruction.canonical}});
  if (reference) page.lead.append(reference->meaning);
  add_encoding(page.lead, instruction);
  page.rest.add(field_table(fields, table_width));
  if (reference) page.rest.append(reference->facts);
  return page;
}

bool fits_encoding(const isa::Form& form, std::string_view canonical) {
  const std::string_view suffix = isa::split_mnemonic(canonical.substr(0, canonical.find(' '))).suffix;
  return suffix.empty() || std::ranges::count(form.suffixes, suffix) > 0;
}

/// The database's entry for a canonical operand, from the first form of that shape. Null if there is none.
const isa::Operand* listed_operand(const EncodedInstruction& instruction, const WrittenPart& part) {
  const std::vector<isa::PrintedOperand> printed = isa::split_printed(instruction.canonical).operands;
  const int half = printed[part.operand].half;
  const size_t count = std::ranges::count(printed, half, &isa::PrintedOperand::half);
  const size_t place = part.operand - (half == 0 ? 0 : printed.size() - count);
  for (const isa::Form* const form : isa::resolve_mnemonic(instruction.target, part.mnemonic).forms) {
    if (form->operands.size() == count && fits_encoding(*form, instruction.canonical)) return &form->operands[place];
  }
  return nullptr;
}

bool is_same_text(std::string_view left, std::string_view right) {
  return joined(split(left, " \t"), "") == joined(split(right, " \t"), "");
}

/// All the terms of a wait, of which `part` may be one, or else the operand as LLVM prints it.
std::string_view canonical_operand(const EncodedInstruction& instruction, const WrittenPart& part,
                                   const Fields& fields) {
  const std::vector<isa::PrintedOperand> printed = isa::split_printed(instruction.canonical).operands;
  const std::string_view text = printed[part.operand].text;
  const bool has_terms = part.operand == 0 && printed.size() > 1 && printed[1].text.ends_with(')') &&
                         isa::bits_of_operand(fields, 1).empty();
  return has_terms ? std::string_view(text.begin(), printed.back().text.end()) : text;
}

Text operand_heading(const EncodedInstruction& instruction, const WrittenPart& part, const Fields& fields,
                     const std::vector<OwnBits>& own) {
  const std::string_view written = part.range.in(instruction.written);
  const std::string_view canonical = canonical_operand(instruction, part, fields);
  const isa::Operand* const operand = listed_operand(instruction, part);
  const auto whole = std::ranges::find_if(own, [](const OwnBits& each) {
    return each.bits == each.field->bits && each.field->width() > 2 && each.field->name != "literal";
  });
  Text text;
  text.strong(operand != nullptr && (whole == own.end() || operand->kind != isa::OperandKind::Token) ? operand->name
              : whole != own.end() ? std::string_view(whole->field->name)
                                   : "operand");
  if (const std::string role = operand == nullptr ? "" : role_and_type(*operand); !role.empty())
    text.plain(" (" + role + ")");
  text.plain(": ");
  if (!is_same_text(written, canonical) && !contains(canonical, std::string(written) + " ") &&
      !canonical.ends_with(" " + std::string(written))) {
    text.code(written).plain(" = ");
  }
  return text.code(canonical);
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
  std::vector<std::string> clauses = isa::operand_meaning(view_of(instruction), part.operand);
  const std::string_view bare = isa::bare_operand(canonical_operand(instruction, part, fields));
  std::erase_if(clauses, [&](const std::string& clause) { return clause == bare || clause == "off: no register"; });
  if (std::ranges::any_of(own, [&](const OwnBits& each) { return holds_unknown_address(instruction, *each.field); }))
    clauses.clear();

  InstructionPage page;
  page.lead.add(operand_heading(instruction, part, fields, own));
  add_clauses(page.lead, clauses);
  add_name_within(page.lead, instruction, part, word);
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
  add_clauses(page.lead, clauses);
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
