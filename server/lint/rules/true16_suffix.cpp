#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/finding.h"
#include "isa/instructions.h"
#include "lint/rule.h"
#include "program/trial.h"
#include "project/settings.h"

namespace gfxasm::rules {
namespace {

/// Text that takes the place of a part of a statement.
struct Patch {
  TextRange range;
  std::string text;
};

/// The 16-bit VGPR operands of a statement, and the patches that spell them the other way.
struct Respelling {
  std::vector<TextRange> registers;
  std::vector<Patch> patches;
};

struct Statement {
  Span span;
  std::string_view text;
  std::span<const Operand> operands;
};

True16 dialect_of(const Settings& settings) {
  return settings.true16 ? settings.true16->value : True16::Any;
}

std::span<const Operand> without_modifiers(const Statement& statement) {
  const auto is_modifier = [&](const Operand& operand) {
    const std::string_view text = operand.range.in(statement.text);
    const std::string_view name = word_from(text, 0).in(text);
    return text == "clamp" || text == "row_mirror" || text == "row_half_mirror" ||
           text.substr(name.size()).starts_with(':');
  };
  return {statement.operands.begin(), std::ranges::find_if(statement.operands, is_modifier)};
}

/// `v1` or `v[n]` inside an operand such as `-|v1.h|`, without its suffix.
TextRange register_in(std::string_view text, TextRange operand) {
  Offset at = operand.begin;
  while (at + 1 < operand.end && text[at] != 'v') ++at;
  Offset end = skip_blanks(text, at + 1);
  for (int depth = 0; end < operand.end && (depth > 0 || text[end] == '[' || is_digit(text[end])); ++end) {
    depth += text[end] == '[' ? 1 : text[end] == ']' ? -1 : 0;
  }
  return {at, end};
}

/// The entries of `op_sel:[...]`, which are the sources in order and then the destination.
std::vector<bool> op_sel_of(const Statement& statement) {
  std::vector<bool> entries;
  for (const Operand& operand : statement.operands) {
    const std::string_view text = operand.range.in(statement.text);
    if (word_from(text, 0).in(text) != "op_sel") continue;
    for (const std::string_view entry : split(text.substr(text.find('[') + 1), ",] \t"))
      entries.push_back(parse_integer(entry) == 1);
  }
  return entries;
}

/// `form` is one with halves. The statement may have left out the first `omitted` of its operands.
Respelling with_suffixes(const Statement& statement, const isa::Form& form, size_t omitted) {
  const std::vector<bool> op_sel = op_sel_of(statement);
  Respelling respelling;
  for (size_t index = omitted; index < form.operands.size() && index - omitted < statement.operands.size(); ++index) {
    const Operand& operand = statement.operands[index - omitted];
    if (form.operands[index].bits != 16 || operand.registers.file != RegisterFile::Vgpr) continue;
    const std::string_view name = form.operands[index].name;
    const size_t sources =
        std::ranges::count_if(form.operands, [](const auto& each) { return each.name.starts_with("src"); });
    const size_t entry = name.starts_with("src") ? name.back() - '0' : sources;
    const TextRange written = register_in(statement.text, operand.range);
    respelling.registers.push_back(written);
    respelling.patches.push_back({{written.end, written.end}, entry < op_sel.size() && op_sel[entry] ? ".h" : ".l"});
  }
  return respelling;
}

std::vector<Respelling> ways_to_add_suffixes(const Statement& statement, const isa::Target& target) {
  const std::string_view mnemonic = word_from(statement.text, 0).in(statement.text);
  const std::vector<const isa::Form*> forms = isa::resolve_mnemonic(target, mnemonic).forms;
  const auto found = std::ranges::find_if(forms, &isa::Form::uses_halves);
  if (found == forms.end()) return {};
  const isa::Form& form = **found;
  const size_t omitted = form.operands[0].is_optional && without_modifiers(statement).size() < form.operands.size();
  Respelling respelling = with_suffixes(statement, form, omitted);
  if (respelling.registers.empty()) return {};
  return {std::move(respelling)};
}

/// Plainly, and with `op_sel` in place of `.h`.
std::vector<Respelling> ways_to_drop_suffixes(const Statement& statement) {
  Respelling plain;
  std::vector<std::string> op_sel;
  const std::span<const Operand> operands = without_modifiers(statement);
  for (const Operand& operand : operands) {
    op_sel.emplace_back(operand.registers.half == RegisterHalf::High ? "1" : "0");
    if (operand.registers.half == RegisterHalf::Whole) continue;
    const TextRange name = register_in(statement.text, operand.range);
    const auto suffix = static_cast<Offset>(statement.text.find('.', name.end));
    plain.registers.push_back({name.begin, suffix + 2});
    plain.patches.push_back({{name.end, suffix + 2}, ""});
  }
  if (plain.registers.empty()) return {};
  if (std::ranges::count(op_sel, "1") == 0) return {plain};
  std::ranges::rotate(op_sel, op_sel.begin() + 1);
  Respelling selecting = plain;
  const Offset operands_end = operands.back().range.end;
  selecting.patches.push_back({{operands_end, operands_end}, formatted(" op_sel:[{}]", joined(op_sel, ","))});
  return {plain, selecting};
}

std::string patched(std::string_view statement, const Respelling& respelling) {
  std::string text(statement);
  for (auto patch = respelling.patches.rbegin(); patch != respelling.patches.rend(); ++patch)
    text.replace(patch->range.begin, patch->range.size(), patch->text);
  return text;
}

std::string message_for(std::string_view statement, const Respelling& respelling, True16 dialect) {
  std::vector<std::string> names;
  for (const TextRange range : respelling.registers) {
    const std::string name = formatted("'{}'", range.in(statement));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  const std::string subject = formatted("the 16-bit operand{} {} {}", names.size() > 1 ? "s" : "", listed(names, "and"),
                                        names.size() > 1 ? "have" : "has");
  if (dialect == True16::Forbidden)
    return subject + " a '.l' or '.h' suffix, which assemblers without true16 refuse, and true16 is forbidden";
  return subject + (dialect == True16::Required ? " no '.l' or '.h' suffix, and true16 is required"
                                                : " no '.l' or '.h' suffix, which newer assemblers demand");
}

/// What holds for every statement of one form.
struct Verdict {
  std::vector<Respelling> ways;
  std::string message;
  /// The way that gives the same bytes.
  const Respelling* proven = nullptr;
};

using Verdicts = std::map<Index, Verdict>;

Verdicts judge_forms(Inquiry& inquiry, True16 dialect) {
  const Program& program = inquiry.program;
  Verdicts verdicts;
  std::vector<Trial> trials;
  std::vector<std::pair<Index, const Respelling*>> tried;
  for (const Instruction& instruction : program.instructions) {
    const Form& form = program.form_of(instruction);
    const bool is_bare = contains(program.string(form.opcode), "_fake16");
    if (is_bare == (dialect == True16::Forbidden) || verdicts.contains(instruction.form)) continue;
    const Statement statement{instruction.span, program.text(instruction.span), program.operands_of(form)};
    Verdict& verdict = verdicts[instruction.form];
    verdict.ways = is_bare ? ways_to_add_suffixes(statement, program.target) : ways_to_drop_suffixes(statement);
    if (!verdict.ways.empty()) verdict.message = message_for(statement.text, verdict.ways[0], dialect);
    for (const Respelling& way : verdict.ways) {
      trials.push_back({patched(statement.text, way), inquiry.uses.values_in(statement.span)});
      tried.emplace_back(instruction.form, &way);
    }
  }
  if (trials.empty()) return {};
  const auto results = run_trials(inquiry.assembler, program.target, trials, inquiry.stop);
  for (size_t index = 0; results && index < tried.size(); ++index) {
    const auto& [form, way] = tried[index];
    if (verdicts[form].proven == nullptr && std::ranges::equal((*results)[index].bytes, program.forms[form].bytes()))
      verdicts[form].proven = way;
  }
  return verdicts;
}

std::vector<Finding> find_true16_suffix(Inquiry& inquiry, const Settings& settings) {
  if (inquiry.program.target.generation() < isa::Generation::Gfx11) return {};
  const bool drops = dialect_of(settings) == True16::Forbidden;
  const Verdicts verdicts = judge_forms(inquiry, dialect_of(settings));
  std::vector<Finding> findings;
  for (const Instruction& instruction : inquiry.program.instructions) {
    const auto found = verdicts.find(instruction.form);
    if (found == verdicts.end() || found->second.ways.empty()) continue;
    const Verdict& verdict = found->second;
    const auto span_of = [&](TextRange range) {
      return Span{instruction.span.buffer, range.shifted(instruction.span.range.begin)};
    };
    const Span patch = span_of(verdict.ways[0].patches[0].range);
    const bool is_in_argument = drops && inquiry.origins.typed(patch) != inquiry.origins.written(patch);
    Finding& finding = findings.emplace_back(Finding{.place = span_of(verdict.ways[0].registers[0]),
                                                     .statement = instruction.span,
                                                     .message = verdict.message,
                                                     .blame = is_in_argument ? Blame::BodyOrArgument : Blame::Body});
    if (verdict.proven == nullptr) continue;
    SpanFix& fix =
        finding.fixes.emplace_back(SpanFix{drops ? "remove the suffixes" : "add the suffixes", FixSafety::Safe});
    for (const Patch& patch : verdict.proven->patches) fix.edits.push_back({span_of(patch.range), patch.text});
  }
  return findings;
}

}  // namespace

extern const Rule true16_suffix{
    .id = "true16-suffix",
    .severity = Severity::Hint,
    .summary = "A 16-bit VGPR operand on gfx11 or gfx12 is spelt in a way that some assemblers refuse.",
    .why =
        "Assemblers newer than LLVM 22 demand `.l` or `.h` on a 16-bit operand, to say which half of the register is "
        "meant. Older ones refuse those suffixes. gfxasm assembles both spellings, and the setting `true16` says "
        "which one your toolchain takes.\n\n"
        "With `any`, the default, a bare operand gets a hint, which only editors show. With `required` it is an "
        "error. With `forbidden` a suffix is an error. A fix is offered only where the bytes stay the same: the "
        "short encodings cannot name a high half without a suffix.",
    .example = {.target = "gfx1100",
                .settings = "true16=required",
                .bad = "v_add_f16 v0, v1, v2\nv_cvt_f32_f16 v3, v0\n",
                .good = "v_add_f16 v0.l, v1.l, v2.l\nv_cvt_f32_f16 v3, v0.l\n"},
    .check = find_true16_suffix,
    .severity_under =
        [](const Settings& settings) { return dialect_of(settings) == True16::Any ? Severity::Hint : Severity::Error; },
};

}  // namespace gfxasm::rules
