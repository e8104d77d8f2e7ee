#include "diagnose/branches.h"

#include <algorithm>

#include "base/format.h"
#include "base/layout.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/descriptor_block.h"
#include "isa/instructions.h"
#include "isa/register_names.h"
#include "program/assembly_order.h"
#include "program/expression.h"

namespace gfxasm {
namespace {

/// The label that `1f` or `1b` at `place` means.
const SymbolDefinition* numeric_label(const Program& program, Span place) {
  const std::string_view word = program.text(place);
  if (!word.ends_with('f') && !word.ends_with('b')) return nullptr;
  const std::ptrdiff_t step = word.ends_with('f') ? 1 : -1;
  const auto before = static_cast<std::ptrdiff_t>(count_definitions_before(program, place));
  for (auto index = step > 0 ? before : before - 1; index >= 0 && index < std::ssize(program.definitions);
       index += step) {
    const SymbolDefinition& definition = program.definitions[index];
    if (program.symbol_name(definition.symbol) == word.substr(0, word.size() - 1)) return &definition;
  }
  return nullptr;
}

/// Empty if the branch has no opposite.
std::string opposite_of(std::string_view mnemonic) {
  for (const auto& [one, other] : {std::pair("scc0", "scc1"), {"vccz", "vccnz"}, {"execz", "execnz"}}) {
    if (mnemonic.ends_with(one)) return formatted("s_cbranch_{}", other);
    if (mnemonic.ends_with(other)) return formatted("s_cbranch_{}", one);
  }
  return {};
}

/// The first of the lowest aligned pair of SGPRs that no instruction names.
std::optional<int> unused_sgpr_pair(const Program& program) {
  // Words among the code may be instructions, unless they are padding.
  const auto may_be_code = [&](const CodeData& data) { return !program.text(data.span).starts_with(".fill"); };
  const auto is_indexed = [&](const Form& form) { return program.string(form.opcode).starts_with("S_MOVREL"); };
  if (std::ranges::any_of(program.code_data, may_be_code) || std::ranges::any_of(program.forms, is_indexed))
    return std::nullopt;
  std::vector<bool> is_used(isa::register_counts(program.target).sgprs / 2);
  for (const RegisterAccess& access : program.accesses) {
    if (access.registers.file != RegisterFile::Sgpr) continue;
    for (size_t number = access.registers.first; number < access.registers.first + access.registers.count; ++number) {
      if (number / 2 < is_used.size()) is_used[number / 2] = true;
    }
  }
  const auto unused = std::find(is_used.begin(), is_used.end(), false);
  return unused == is_used.end() ? std::nullopt : std::optional<int>(2 * (unused - is_used.begin()));
}

/// Before gfx10 a wave has only the SGPRs that its descriptor asks for.
void allocate_sgprs(Inquiry& inquiry, int count, SpanFix& fix) {
  if (inquiry.program.target.generation() >= isa::Generation::Gfx10) return;
  for (const WrittenField& field : fields_named(inquiry.program, ".amdhsa_next_free_sgpr")) {
    const std::optional<std::int64_t> allocated = evaluate(inquiry.program, inquiry.uses, field.value);
    if (allocated && *allocated < count && !contains(inquiry.program.text(field.value), ".amdgcn.next_free_sgpr"))
      fix.edits.push_back({field.value, std::to_string(count)});
  }
}

/// A label that no symbol's name starts with, and that the fix of no other branch takes.
std::string new_label(const Program& program, const Instruction& branch) {
  std::string label = formatted(".Lfar_{:x}", branch.address.offset_bytes);
  while (std::ranges::any_of(program.symbols,
                             [&](const Symbol& symbol) { return program.string(symbol.name).starts_with(label); })) {
    label += 'x';
  }
  return label;
}

std::optional<SpanFix> long_jump(Inquiry& inquiry, const Instruction& branch, std::string_view target) {
  const Program& program = inquiry.program;
  const std::string_view text = program.text(branch.span);
  const std::string mnemonic = lower_case(word_from(text, 0).in(text));
  const std::string opposite = opposite_of(mnemonic);
  if ((opposite.empty() && mnemonic != "s_branch") || inquiry.origins.is_expanded(branch.span)) return std::nullopt;

  const std::string label = new_label(program, branch);
  SpanFix fix;
  std::vector<std::string> lines;
  if (!opposite.empty()) lines.push_back(formatted("{} {}", opposite, label));
  if (isa::find_instruction(program.target, "s_add_pc_i64") != nullptr) {
    fix.title = "jump with 's_add_pc_i64'";
    lines.push_back(formatted("s_add_pc_i64 {}-{}", target, label));
  } else if (const std::optional<int> low = unused_sgpr_pair(program)) {
    const std::string pair = formatted("s[{}:{}]", *low, *low + 1);
    fix.title = formatted("jump with 's_setpc_b64', overwriting SCC and the unused {}", pair);
    lines.insert(lines.end(), {"s_getpc_b64 " + pair, label + "_pc:",
                               formatted("s_add_u32 s{0}, s{0}, ({1}-{2}_pc)&0xffffffff", *low, target, label),
                               formatted("s_addc_u32 s{0}, s{0}, ({1}-{2}_pc)>>32", *low + 1, target, label),
                               "s_setpc_b64 " + pair});
    allocate_sgprs(inquiry, *low + 2, fix);
  } else {
    return std::nullopt;
  }
  if (contains(lines.front(), label)) lines.push_back(label + ":");
  const std::string between = line_break_at(program.buffer_text(branch.span.buffer), branch.span.range.begin);
  fix.edits.push_back({branch.span, joined(lines, between)});
  return fix;
}

}  // namespace

std::optional<BranchTarget> branch_target(Inquiry& inquiry, const Instruction& instruction) {
  const Program& program = inquiry.program;
  const Form& form = program.form_of(instruction);
  const std::string_view opcode = program.string(form.opcode);
  const bool is_branch =
      opcode.starts_with("S_BRANCH") || opcode.starts_with("S_CBRANCH") || opcode.starts_with("S_CALL");
  if (!is_branch || form.operands.count == 0) return std::nullopt;

  BranchTarget target{
      {instruction.span.buffer, program.operands_of(form).back().range.shifted(instruction.span.range.begin)}};
  std::optional<std::int64_t> offset_bytes;
  size_t label_count = 0;
  const auto take = [&](const SymbolDefinition* label) -> std::optional<std::int64_t> {
    if (label == nullptr || label->kind != DefinitionKind::Label) return std::nullopt;
    ++label_count;
    target.label = label;
    return label->address.offset_bytes;
  };
  if (is_digit(program.text(target.place).front())) {
    offset_bytes = take(numeric_label(program, target.place));
  } else {
    offset_bytes = evaluate(program.text(target.place), [&](TextRange name) -> std::optional<std::int64_t> {
      const auto uses = inquiry.uses.uses_in({target.place.buffer, name.shifted(target.place.range.begin)});
      if (uses.empty()) return std::nullopt;
      if (uses.front()->state == UseState::Value) return uses.front()->value;
      const Index definition = program.symbols[uses.front()->symbol].first_definition;
      return take(definition == no_index ? nullptr : &program.definitions[definition]);
    });
  }
  if (!offset_bytes || label_count != 1 || target.label->address.section != instruction.address.section)
    return std::nullopt;
  target.offset_bytes = *offset_bytes;
  return target;
}

void explain_far_branch(Inquiry& inquiry, Finding& finding) {
  const Program& program = inquiry.program;
  const Instruction* const branch = instruction_around(program, finding.statement);
  const std::optional<BranchTarget> target = branch != nullptr ? branch_target(inquiry, *branch) : std::nullopt;
  if (!target) return;
  // The distance counts from the next instruction.
  const std::int64_t words = target->offset_bytes / 4 - (branch->address.offset_bytes / 4 + 1);
  const std::string_view name = program.text(target->place);
  finding.place = target->place;
  finding.message = formatted("'{}' is out of range: it is {} dwords ({} bytes) {}, and a branch reaches {}", name,
                              std::abs(words), std::abs(words) * 4, words < 0 ? "back" : "ahead",
                              words < 0 ? "32768 dwords back" : "32767 dwords ahead");
  finding.notes.push_back({target->label->span, "the label is here"});
  if (std::optional<SpanFix> fix = long_jump(inquiry, *branch, name)) finding.fixes = {std::move(*fix)};
}

}  // namespace gfxasm
