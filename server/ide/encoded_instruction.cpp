#include "ide/encoded_instruction.h"

#include "base/format.h"
#include "base/strings.h"
#include "ide/promotion.h"
#include "isa/encoding.h"
#include "program/program.h"

namespace gfxasm {

EncodedInstruction encoded_from(const Program& program, const Instruction& instruction) {
  const Form& form = program.form_of(instruction);
  return {.target = program.target,
          .written = std::string(program.text(instruction.span)),
          .canonical = std::string(program.string(form.canonical)),
          .bytes = {form.bytes().begin(), form.bytes().end()},
          .awaits_address = form.awaits_address};
}

std::vector<isa::Field> fields_of(const EncodedInstruction& instruction) {
  std::vector<isa::Field> fields = isa::decode_fields(instruction.target, instruction.canonical, instruction.bytes);
  for (isa::Field& field : fields) {
    if (holds_unknown_address(instruction, field)) field.meaning = "not known here";
  }
  return fields;
}

bool holds_unknown_address(const EncodedInstruction& instruction, const isa::Field& field) {
  return instruction.awaits_address && field.value == 0 && (field.name == "literal" || field.name == "simm16");
}

void add_encoding(Page& page, const EncodedInstruction& instruction) {
  const isa::Target& target = instruction.target;
  page.add(Text()
               .strong(isa::encoding_name(target, instruction.bytes))
               .plain(formatted(", {} on {}, wave{}", counted(instruction.bytes.size(), "byte"), target.chip->name,
                                target.wave_size)));
  page.add(BulletList{
      {Text("bytes ").code(hex_bytes(instruction.bytes)), Text("words ").code(hex_words(instruction.bytes))}});
  if (instruction.awaits_address) page.add(unknown_address_note);
  if (std::optional<Text> promotion = explain_promotion(instruction)) page.add(std::move(*promotion));
}

}  // namespace gfxasm
