#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "lint/rule.h"
#include "lint/wmma_split.h"
#include "project/settings.h"

namespace gfxasm::rules {
namespace {

/// Each split is tried on the assembler, which is not worth doing for findings past the cap on diagnostics.
constexpr size_t most_splits = 20'000;

struct LaterForm {
  std::string message;
  /// Empty if it is the instruction itself that came later.
  std::string_view modifier;
  bool can_be_split = false;
};

/// The list is that of `gfx1250-strict` in LLVM after version 22.
std::optional<LaterForm> added_by_b0(const Program& program, const Form& form) {
  const std::string_view name = program.mnemonic_of(form);
  const bool is_wide = name.starts_with("v_wmma_f32_16x16x128_") || name.starts_with("v_wmma_f16_16x16x128_");
  const bool can_be_split = is_wide && (name.ends_with("_fp8") || name.ends_with("_bf8"));
  if (can_be_split || (name.starts_with("v_wmma_") && name.ends_with("_32x16x128_f4")))
    return LaterForm{formatted("stepping A0 of gfx1250 has no '{}'; it needs B0", name), "", can_be_split};
  if ((name == "v_cvt_pk_fp8_f32" || name == "v_cvt_sr_fp8_f32" || name == "v_cvt_f32_fp8") &&
      value_in(program, form, FieldRole::Clamp).value_or(0) != 0) {
    return LaterForm{
        formatted("stepping A0 of gfx1250 has no 'clamp' on '{}', where it selects the E5M3 format; it needs B0", name),
        "clamp"};
  }
  const int highest = name.ends_with("_fp8") || name.ends_with("_bf8") ? 7 : 3;
  const std::int64_t selector = value_in(program, form, FieldRole::ScaleSel).value_or(0);
  if (!name.starts_with("v_cvt_scale_pk") || selector <= highest) return std::nullopt;
  return LaterForm{
      formatted("stepping A0 of gfx1250 takes 'scale_sel' up to {} on '{}'; {} needs B0", highest, name, selector),
      "scale_sel"};
}

Span place_of_later_part(const Program& program, const Instruction& instruction, std::string_view modifier) {
  const Span statement = instruction.span;
  const std::span<const Operand> operands = program.operands_of(program.form_of(instruction));
  const std::string_view text = program.text(statement);
  for (const Operand& operand : operands) {
    if (!modifier.empty() && lower_case(operand.range.in(text)).starts_with(modifier))
      return {statement.buffer, operand.range.shifted(statement.range.begin)};
  }
  return operands.empty() ? statement : Span{statement.buffer, word_from(text, 0).shifted(statement.range.begin)};
}

/// `findings` has one fix for each two of `halves`.
void drop_splits_that_are_refused(Inquiry& inquiry, const std::vector<Trial>& halves, std::vector<Finding>& findings) {
  if (halves.empty()) return;
  const auto results = run_trials(inquiry.assembler, inquiry.program.target, halves, inquiry.stop);
  size_t first = 0;
  for (Finding& finding : findings) {
    if (finding.fixes.empty()) continue;
    if (!results || !(*results)[first].is_accepted() || !(*results)[first + 1].is_accepted()) {
      finding.fixes.clear();
      finding.message += "; no fix is offered: its halves would not assemble";
    }
    first += 2;
  }
}

std::vector<Finding> find_missing_on_a0(Inquiry& inquiry, flow::Flow& flow, const Settings& settings) {
  const Program& program = inquiry.program;
  if (!settings.stepping || settings.stepping->value != Stepping::A0 || program.target.chip->name != "gfx1250")
    return {};
  std::vector<Finding> findings;
  std::vector<Trial> halves;
  const auto check_instruction = [&](const Instruction& instruction) {
    const Form& form = program.form_of(instruction);
    const std::optional<LaterForm> later = form.has(Trait::Valu) ? added_by_b0(program, form) : std::nullopt;
    if (!later) return;
    Finding& finding =
        findings.emplace_back(Finding{.place = place_of_later_part(program, instruction, later->modifier),
                                      .statement = instruction.span,
                                      .message = later->message});
    if (!later->can_be_split || halves.size() == 2 * most_splits) return;
    if (Result<WmmaSplit> split = split_wmma(inquiry, flow, instruction)) {
      finding.fixes.push_back(std::move(split->fix));
      halves.insert(halves.end(), split->halves.begin(), split->halves.end());
    } else {
      finding.message += "; no fix is offered: " + split.error().message;
    }
  };
  std::ranges::for_each(program.instructions, check_instruction);
  for (const Instruction& instruction : program.decoded) {
    const Index step = flow.code().step_of(instruction);
    if (step != no_index && !flow.graph().nodes_with(step).empty()) check_instruction(instruction);
  }
  drop_splits_that_are_refused(inquiry, halves, findings);
  return findings;
}

}  // namespace

extern const Rule missing_on_a0{
    .id = "missing-on-a0",
    .severity = Severity::Warning,
    .summary = "The settings name stepping A0 of gfx1250, and an instruction or a modifier came with B0.",
    .why =
        "The assembler knows no steppings, so it takes what A0 cannot run: the WMMAs over K=128 of fp8 and bf8, the "
        "32x16x128 WMMAs of fp4, `clamp` on the fp8 conversions, and the upper values of `scale_sel`.\n\n"
        "The fix splits a WMMA over K=128 into two over K=64, and switches the VGPR banks around the second if it "
        "needs others. It adds a rounding step, so it is unsafe. There is none where the banks are unknown or the "
        "destination overlaps A or B.",
    .example = {.target = "gfx1250",
                .settings = "stepping=a0",
                .bad = "v_wmma_f32_16x16x128_fp8_fp8 v[32:39], v[0:15], v[16:31], v[32:39]\n",
                .good = "v_wmma_f32_16x16x64_fp8_fp8 v[32:39], v[0:7], v[16:23], v[32:39]\n"
                        "v_wmma_f32_16x16x64_fp8_fp8 v[32:39], v[8:15], v[24:31], v[32:39]\n"},
    .check_flow = find_missing_on_a0,
};

}  // namespace gfxasm::rules
