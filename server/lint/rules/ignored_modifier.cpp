#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/fix_check.h"
#include "isa/instructions.h"
#include "lint/rule.h"
#include "lint/written_forms.h"
#include "program/expression.h"

namespace gfxasm::rules {
namespace {

/// An entry that is ignored if the fix of its finding, which flips it, leaves the bytes as they are.
struct Suspect {
  Finding finding;
  const Form* form;
};

std::vector<TextRange> entries_of(const WrittenForm& written, const WrittenModifier& list) {
  std::vector<TextRange> entries;
  for (const std::string_view entry : split(list.value.in(written.text), "[,]")) {
    if (!trimmed(entry).empty()) entries.push_back(TextRange::of(trimmed(entry), written.text));
  }
  return entries;
}

/// The operand with `.h` that entry `index` of `op_sel` is for: the sources come first, and the destination last.
const Operand* high_half_for(const WrittenForm& written, const isa::Form& form, const isa::Modifier& op_sel,
                             size_t index) {
  const std::string name = std::cmp_equal(index + 1, op_sel.list_length) ? "vdst" : formatted("src{}", index);
  const isa::Operand* const known = form.find_operand(name);
  const size_t position = known == nullptr ? written.operands.size() : known - form.operands.data();
  const bool is_high =
      position < written.operands.size() && written.operands[position].registers.half == RegisterHalf::High;
  return is_high ? &written.operands[position] : nullptr;
}

void suspect_entries(Inquiry& inquiry, const WrittenForm& written, const WrittenModifier& list,
                     std::vector<Suspect>& suspects) {
  const bool has_halves = std::ranges::any_of(
      written.operands, [](const Operand& operand) { return operand.registers.half != RegisterHalf::Whole; });
  const std::vector<const isa::Form*> forms = isa::resolve_mnemonic(inquiry.program.target, written.mnemonic()).forms;
  const auto form = std::ranges::find_if(forms, [&](const isa::Form* each) {
    return each->uses_halves() == has_halves && each->find_modifier(list.name) != nullptr;
  });
  if (form == forms.end()) return;
  const isa::Modifier& known = *(*form)->find_modifier(list.name);
  const std::vector<TextRange> entries = entries_of(written, list);
  for (size_t index = 0; index < entries.size(); ++index) {
    const Span place = written.place_of(entries[index]);
    const std::optional<std::int64_t> value = evaluate(inquiry.program, inquiry.uses, place);
    const Operand* const half =
        has_halves && list.name == "op_sel" ? high_half_for(written, **form, known, index) : nullptr;
    std::string message;
    if (value == 0 && half != nullptr) {
      message = formatted("this entry of 'op_sel' picks the low half, but it is ignored: '{}' picks the high one",
                          half->range.in(written.text));
    } else if (value == 1 && !has_halves &&
               (std::cmp_greater_equal(index, known.list_length) ||
                std::ranges::count(known.fixed_entries, index) > 0)) {
      message =
          formatted("entry {} of '{}' is ignored: '{}' has no bit for it", index + 1, list.name, written.mnemonic());
    } else {
      continue;
    }
    suspects.push_back({written.finding_at(entries[index], std::move(message)), written.form});
    suspects.back().finding.fixes = {rewriting(place, value == 0 ? "1" : "0")};
  }
}

std::vector<Finding> find_ignored_modifier(Inquiry& inquiry, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  std::vector<Suspect> suspects;
  for (const WrittenForm& written : written_forms(program)) {
    for (const Operand& operand : written.operands) {
      const std::optional<WrittenModifier> list = written.modifier_in(operand);
      if (list && (list->name == "op_sel" || list->name == "neg_lo" || list->name == "neg_hi"))
        suspect_entries(inquiry, written, *list, suspects);
    }
  }
  if (suspects.empty()) return {};
  SymbolIndex symbols(program);
  std::vector<Trial> trials;
  trials.reserve(suspects.size());
  for (const Suspect& suspect : suspects)
    trials.push_back(trial_of(inquiry, symbols, suspect.finding.statement, suspect.finding.fixes[0].edits));
  const auto results = run_trials(inquiry.assembler, program.target, trials, inquiry.stop);
  std::vector<Finding> findings;
  for (size_t index = 0; results && index < suspects.size(); ++index) {
    if (std::ranges::equal((*results)[index].bytes, suspects[index].form->bytes()))
      findings.push_back(std::move(suspects[index].finding));
  }
  return on_every_statement(program, findings);
}

}  // namespace

extern const Rule ignored_modifier{
    .id = "ignored-modifier",
    .severity = Severity::Warning,
    .summary = "An entry of `op_sel`, `neg_lo` or `neg_hi` has no effect on the instruction.",
    .why =
        "The assembler drops an entry that the instruction has no bit for, such as a third one on a packed instruction "
        "with two sources. Where `op_sel` picks the low half of a register that is written with `.h`, the suffix wins. "
        "The fix writes what is encoded, so check that this is what you meant.",
    .example = {.target = "gfx1100",
                .bad = "v_mul_lo_u16 v0.l, s0, v1.h op_sel:[0,0,0]\n",
                .good = "v_mul_lo_u16 v0.l, s0, v1.h op_sel:[0,1,0]\n"},
    .check = find_ignored_modifier,
};

}  // namespace gfxasm::rules
