#include "flow/banks.h"
#include "flow/insertion.h"
#include "lint/flow_places.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

std::vector<Finding> find_lost_bank_switch(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  if (inquiry.program.target.chip->name != "gfx1250") return {};
  const flow::Code& code = flow.code();
  std::vector<Finding> findings;
  for (Index write = 0; write < code.size(); ++write) {
    const Index step = code.next(write);
    if (step == no_index || !code[write].is_known() || !code[step].is_known()) continue;
    if (!flow::writes_mode(inquiry.program, code.form(write)) || code.mnemonic(step) != "s_set_vgpr_msb") continue;
    if (flow.graph().nodes_with(write).empty()) continue;
    const Span statement = code[step].span;
    Finding& finding = findings.emplace_back(Finding{
        .place = place_of_mnemonic(code, step),
        .statement = statement,
        .message = "'s_set_vgpr_msb' can be lost directly after a write to MODE; put any instruction between them",
        .notes = {{code[write].span, "MODE is written here"}},
        .blame = Blame::Body});
    const Span before{statement.buffer, {statement.range.begin, statement.range.begin}};
    if (flow::can_insert_before(flow, step))
      finding.fixes.push_back({"insert 's_nop 0'", FixSafety::Safe, {{before, "s_nop 0\n"}}});
  }
  return findings;
}

}  // namespace

extern const Rule lost_bank_switch{
    .id = "lost-bank-switch",
    .severity = Severity::Warning,
    .summary = "`s_set_vgpr_msb` comes directly after a write to MODE.",
    .why =
        "On gfx1250 the write to MODE can land later and undo the switch, so that the code after it uses the wrong "
        "VGPRs. One instruction between the two is enough. LLVM 22 itself emits this pair at times.",
    .example = {.target = "gfx1250",
                .bad = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1\ns_set_vgpr_msb 0x40\n",
                .good = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1\ns_nop 0\ns_set_vgpr_msb 0x40\n"},
    .check_flow = find_lost_bank_switch,
};

}  // namespace gfxasm::rules
