#include "isa/instructions.h"

#include <tuple>

#include "base/strings.h"
#include "isa/data_files.h"
#include "isa/memo.h"
#include "isa/records.h"

namespace gfxasm::isa {
namespace {

constexpr auto kind_names = std::to_array<std::string_view>(
    {"plain", "e32", "e64", "dpp", "dpp8", "e64_dpp", "e64_dpp8", "sdwa", "vopd_x", "vopd_y", "vopd3_x", "vopd3_y"});

std::string_view instructions_file() {
  return data_file("generated/instructions.txt");
}

Form form_named(std::string_view name, std::string_view mnemonic) {
  const Record record = find_record(data_file("generated/forms.txt"), name).value();
  Form form{
      .kind = enumerator_named<FormKind>(kind_names, record.head.word(1)),
      .suffixes = record.head.list("suffixes"),
      .size_bytes = static_cast<int>(record.head.number("bytes").value()),
      .implicit_reads = record.head.list("reads"),
      .implicit_writes = record.head.list("writes"),
      .example = std::string(record.head.text()),
  };
  form.example.replace(form.example.find('$'), 1, mnemonic);
  for (const Row& row : record.rows()) {
    if (row.word(0) == "operand") {
      form.operands.push_back(operand_from(row));
    } else {
      for (const std::string_view id : row.words_from(1)) form.modifiers.push_back(modifier_with_id(id));
    }
  }
  return form;
}

/// Those of the form `VERB NAME TARGETS` that hold for the target, by NAME.
std::vector<std::string_view> names_in_rows(const Record& record, std::string_view verb, const Target& target) {
  std::vector<std::string_view> names;
  for (const Row& row : record.rows()) {
    if (row.word(0) == verb && row.targets(2).contains(target)) names.push_back(row.word(1));
  }
  return names;
}

Instruction instruction_from(const Record& record, const Target& target) {
  Instruction instruction{.mnemonic = record.key(), .aliases = names_in_rows(record, "also", target)};
  for (const std::string_view name : names_in_rows(record, "form", target)) {
    instruction.forms.push_back(form_named(name, instruction.mnemonic));
  }
  return instruction;
}

struct NameLists {
  std::vector<std::string_view> mnemonics;
  std::vector<std::string_view> aliases;
};

const NameLists& names_of(const Target& target) {
  static Memo<std::pair<const Chip*, int>, NameLists> memo;
  return memo.get({target.chip, target.wave_size}, [&] {
    NameLists lists;
    for (const Record& record : all_records(instructions_file())) {
      if (TargetSet::parse(record.head.field("on")).contains(target)) {
        lists.mnemonics.push_back(record.key());
      } else if (TargetSet::parse(record.head.field("alias")).contains(target) && !record.head.has("internal")) {
        lists.aliases.push_back(record.key());
      }
    }
    return lists;
  });
}

}  // namespace

std::string_view name_of(FormKind kind) {
  return kind_names.at(static_cast<size_t>(kind));
}

const Operand* Form::find_operand(std::string_view name) const {
  return find_named(operands, name);
}

const Modifier* Form::find_modifier(std::string_view name) const {
  return find_named(modifiers, name);
}

bool Form::uses_halves() const {
  return std::ranges::any_of(operands, [](const Operand& operand) { return operand.takes_vgpr && operand.bits == 16; });
}

const Modifier* Instruction::find_modifier(std::string_view name) const {
  for (const Form& form : forms) {
    if (const Modifier* const modifier = form.find_modifier(name)) return modifier;
  }
  return nullptr;
}

const Instruction* find_instruction(const Target& target, std::string_view mnemonic) {
  const std::optional<Record> record = find_record(instructions_file(), mnemonic);
  if (!record) return nullptr;
  if (!TargetSet::parse(record->head.field("on")).contains(target)) {
    const std::vector<std::string_view> meanings = names_in_rows(*record, "means", target);
    return meanings.empty() ? nullptr : find_instruction(target, meanings.front());
  }
  static Memo<std::tuple<const char*, const Chip*, int>, Instruction> memo;
  return &memo.get({record->key().data(), target.chip, target.wave_size},
                   [&] { return instruction_from(*record, target); });
}

TypedMnemonic split_mnemonic(std::string_view typed) {
  TypedMnemonic result{.name = lower_case(typed)};
  for (const std::string_view suffix : {"_e64_dpp", "_e64", "_e32", "_dpp", "_sdwa"}) {
    if (!result.name.ends_with(suffix)) continue;
    result.name.resize(result.name.size() - suffix.size());
    result.suffix = suffix;
    break;
  }
  return result;
}

ResolvedMnemonic resolve_mnemonic(const Target& target, std::string_view typed) {
  ResolvedMnemonic result{.typed = split_mnemonic(typed)};
  result.instruction = find_instruction(target, result.typed.name);
  if (result.instruction == nullptr) return result;
  for (const Form& form : result.instruction->forms) {
    if (result.typed.suffix.empty() || std::ranges::count(form.suffixes, result.typed.suffix) > 0) {
      result.forms.push_back(&form);
    }
  }
  return result;
}

const std::vector<std::string_view>& mnemonics(const Target& target) {
  return names_of(target).mnemonics;
}

const std::vector<std::string_view>& mnemonic_aliases(const Target& target) {
  return names_of(target).aliases;
}

std::vector<std::string_view> all_mnemonics() {
  std::vector<std::string_view> names;
  for (const Record& record : all_records(instructions_file())) {
    if (!record.head.has("internal")) names.push_back(record.key());
  }
  return names;
}

std::vector<const Chip*> chips_with_mnemonic(std::string_view mnemonic) {
  const std::optional<Record> record = find_record(instructions_file(), mnemonic);
  if (!record) return {};
  TargetSet targets = TargetSet::parse(record->head.field("on"));
  targets.add(TargetSet::parse(record->head.field("alias")));
  return targets.chips();
}

std::vector<const Chip*> chips_with_modifier_on(std::string_view mnemonic, std::string_view modifier) {
  TargetSet targets;
  for (const Target& target : all_targets()) {
    if (!has_modifier(target, modifier)) continue;
    const Instruction* const instruction = find_instruction(target, mnemonic);
    if (instruction != nullptr && instruction->find_modifier(modifier) != nullptr) targets.add(target);
  }
  return targets.chips();
}

}  // namespace gfxasm::isa
