#include <algorithm>

#include "base/format.h"
#include "lint/kernel_findings.h"
#include "lint/rule.h"
#include "project/settings.h"

namespace gfxasm::rules {
namespace {

/// The first uses in one kernel of lane masks as wide as the waves that it was assembled for.
struct MaskUses {
  /// By a vector instruction, which would not assemble for the other size.
  flow::RegisterUse vector;
  /// EXEC as a scalar operand, which assembles for both.
  flow::RegisterUse scalar;
};

bool is_lane_mask(std::string_view mnemonic, const RegisterAccess& access) {
  if (access.operand < 0 || access.registers.is_vector()) return false;
  if (access.role == FieldRole::None) return access.registers.file == RegisterFile::Vcc;
  if (access.access == Access::Write) return !mnemonic.starts_with("v_read") && !mnemonic.starts_with("v_s_");
  return access.role == FieldRole::Source2 && (mnemonic.starts_with("v_cndmask") || mnemonic.ends_with("_co_ci_u32"));
}

void add_mask_uses(const flow::Code& code, Index step, MaskUses& uses) {
  const Form& form = code.form(step);
  const int width = code.program().target.wave_size / 32;
  for (const RegisterAccess& access : code.program().accesses_of(form)) {
    if (access.registers.count != width) continue;
    if (form.has(Trait::Valu) && step < uses.vector.step && is_lane_mask(code.mnemonic(step), access))
      uses.vector = {step, access};
    if (form.has(Trait::Salu) && step < uses.scalar.step && access.registers.file == RegisterFile::Exec &&
        code[step].transfer == flow::Transfer::None) {
      uses.scalar = {step, access};
    }
  }
}

std::vector<Finding> find_wave_size_mismatch(Inquiry& inquiry, flow::Flow& flow, const Settings& settings) {
  const Program& program = inquiry.program;
  const int assembled = program.target.wave_size;
  const std::vector<DeclaredKernel> kernels = declared_kernels(program);
  const auto differs = [&](const DeclaredKernel& kernel) { return kernel.target().wave_size != assembled; };
  if (std::ranges::none_of(kernels, differs)) return {};
  const flow::Code& code = flow.code();
  std::vector<MaskUses> uses(kernels.size());
  for (const flow::Node& node : flow.graph().nodes()) {
    const Index descriptor = flow.graph().units()[node.unit].descriptor;
    for (Index step = node.first_step; descriptor != no_index && step < node.end_step; ++step) {
      if (code[step].kind == flow::StepKind::Written) add_mask_uses(code, step, uses[descriptor]);
    }
  }
  const bool is_chosen = settings.wave_size && settings.wave_size->value == assembled &&
                         settings.wave_size->source != SettingSource::Directive &&
                         settings.wave_size->source <= SettingSource::CompileCommands;
  std::vector<Finding> findings;
  for (Index index = 0; index < kernels.size(); ++index) {
    const std::optional<DeclaredNumber> flag = kernels[index].field(".amdhsa_wavefront_size32");
    if (!flag || !differs(kernels[index]) || (!uses[index].vector && !is_chosen)) continue;
    const flow::RegisterUse& use = uses[index].vector ? uses[index].vector : uses[index].scalar;
    Finding finding = finding_on(*flag, formatted("the code is assembled as wave{}, but .amdhsa_wavefront_size32 {} "
                                                  "launches it as wave{}",
                                                  assembled, flag->value, kernels[index].target().wave_size));
    if (use) {
      finding.notes.push_back(note_on(code, use, formatted("this mask has {} lanes", assembled)));
    } else {
      finding.severity = Severity::Info;
    }
    offer_numbers(program, finding, FixSafety::Unsafe, {{*flag, assembled == 32 ? 1 : 0}});
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule wave_size_mismatch{
    .id = "wave-size-mismatch",
    .severity = Severity::Warning,
    .summary = "A descriptor launches a kernel with another wave size than its code has.",
    .why =
        "The wave size decides whether a lane mask is one SGPR or two, and the instructions' bits do not say which was "
        "meant. Wave32 code that runs as wave64 overwrites the SGPR after each mask; wave64 code that runs as wave32 "
        "reads half of a mask that nothing wrote. If the settings choose the other size and the code has no lane mask, "
        "this is `info`.",
    .example = {.target = "gfx1030",
                .settings = "wave=64",
                .bad = "k:\n  v_cmp_gt_u32 vcc, 40, v0\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n"
                       "  .amdhsa_next_free_vgpr 4\n  .amdhsa_next_free_sgpr 8\n  .amdhsa_wavefront_size32 1\n"
                       ".end_amdhsa_kernel\n",
                .good = "k:\n  v_cmp_gt_u32 vcc, 40, v0\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n"
                        "  .amdhsa_next_free_vgpr 4\n  .amdhsa_next_free_sgpr 8\n  .amdhsa_wavefront_size32 0\n"
                        ".end_amdhsa_kernel\n"},
    .check_flow = find_wave_size_mismatch,
};

}  // namespace gfxasm::rules
