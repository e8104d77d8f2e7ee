#include <array>

#include "base/format.h"
#include "flow/banks.h"
#include "lint/flow_places.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

Finding ambiguity_of(const flow::Code& code, Index step, const RegisterAccess& access, flow::BankField field,
                     const flow::Bank& bank) {
  constexpr std::array<std::string_view, 4> field_names{"src0", "src1", "src2", "dst"};
  const std::string_view field_name = field_names[static_cast<size_t>(field)];
  const auto physical = [&](const flow::BankSetting& setting) {
    return name_of(flow::in_bank(access.registers, setting.bank));
  };
  Finding finding{
      .place = place_of_access(code, step, access),
      .statement = code[step].span,
      .message = formatted("{} is {} on one path and {} on another, because the paths set the {} bank differently",
                           name_of(access.registers), physical(bank.setting), physical(bank.rival), field_name),
      .blame = Blame::Body};
  for (const flow::BankSetting& setting : {bank.setting, bank.rival}) {
    finding.notes.push_back(
        {code[setting.step].span, setting.is_initial
                                      ? formatted("one path keeps {} bank 0 from the start, here, which makes it {}",
                                                  field_name, physical(setting))
                                      : formatted("one path sets {} bank {} here, which makes it {}", field_name,
                                                  setting.bank, physical(setting))});
  }
  return finding;
}

std::vector<Finding> find_ambiguous_vgpr_bank(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  if (!flow::has_banks(program.target)) return {};
  const flow::Code& code = flow.code();
  const flow::Banks& banks = flow.shared<flow::Banks>();
  std::vector<Finding> findings;
  for (Index step = 0; step < code.size(); ++step) {
    if (!code[step].is_known() || banks.before(step).byte()) continue;
    for (const RegisterAccess& access : program.accesses_of(code.form(step))) {
      const std::optional<flow::BankField> field = flow::bank_field_of(program, code.form(step), access);
      if (!field || banks.before(step)[*field].kind != flow::Bank::Kind::Disputed) continue;
      findings.push_back(ambiguity_of(code, step, access, *field, banks.before(step)[*field]));
      break;
    }
  }
  return findings;
}

}  // namespace

extern const Rule ambiguous_vgpr_bank{
    .id = "ambiguous-vgpr-bank",
    .severity = Severity::Warning,
    .summary = "A VGPR operand lies in one bank on one path, and in another bank on another.",
    .why =
        "On gfx1250 an operand holds only the low eight bits of its register's number, and `s_set_vgpr_msb` gives the "
        "rest. Where paths that set it differently meet, the same line touches different registers. Set the banks "
        "again after the join, or before the branch back to the start of a loop.\n\n"
        "`s_setreg_imm32_b32` on MODE sets the banks too, from bits 19:12 of its immediate, whichever field it names.",
    .example = {.target = "gfx1250",
                .bad = "s_cbranch_scc1 .Ljoin\ns_set_vgpr_msb 0x40\nv_mov_b32 v1, 0\n.Ljoin:\nv_mov_b32 v32, 0\n",
                .good = "s_cbranch_scc1 .Ljoin\ns_set_vgpr_msb 0x40\nv_mov_b32 v1, 0\ns_set_vgpr_msb 0x4000\n.Ljoin:\n"
                        "v_mov_b32 v32, 0\n"},
    .check_flow = find_ambiguous_vgpr_bank,
};

}  // namespace gfxasm::rules
