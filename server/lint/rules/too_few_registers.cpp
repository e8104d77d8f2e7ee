#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "lint/kernel_findings.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

class AllocationCheck {
 public:
  AllocationCheck(const flow::Code& code, const DeclaredKernel& kernel, const flow::Footprint& footprint,
                  std::vector<Finding>& findings)
      : code_(code),
        program_(code.program()),
        chip_(*program_.target.chip),
        kernel_(kernel),
        used_(footprint),
        findings_(findings) {}

  void check_vector_registers() {
    const std::optional<DeclaredNumber> total = kernel_.field(".amdhsa_next_free_vgpr");
    const std::optional<DeclaredNumber> offset = kernel_.field(".amdhsa_accum_offset");
    if (!total || used_.allocates_vgprs) return;
    if (!isa::has_unified_vgprs(chip_)) return check_separate_files(*total);
    if (offset) check_unified_file(*total, *offset);
  }

  void check_scalar_registers() {
    const std::optional<DeclaredNumber> declared = kernel_.field(".amdhsa_next_free_sgpr");
    if (!declared || !isa::allocates_sgprs(chip_)) return;
    const isa::SgprReserves reserves = kernel_.reserves();
    const isa::SgprReserves in_use{static_cast<bool>(used_.vcc), program_.target.xnack == isa::FeatureSetting::On,
                                   static_cast<bool>(used_.flat_scratch)};
    const std::int64_t allocated =
        isa::rounded_up(std::max(isa::total_sgprs(chip_, static_cast<int>(declared->value), reserves), 1),
                        isa::descriptor_sgpr_granule);
    const bool fits = used_.sgpr.count() + isa::count_reserved_sgprs(chip_, in_use) <= allocated;
    if (used_.sgpr.count() > declared->value) {
      const std::string claim = formatted("declares only {}", counted(declared->value, "SGPR"));
      return report(*declared, used_.sgpr, claim, fits, {{*declared, used_.sgpr.count()}});
    }
    const int reserved = isa::count_reserved_sgprs(chip_, reserves);
    if (used_.flat_scratch && reserved < isa::count_reserved_sgprs(chip_, {.flat_scratch = true})) {
      report_reserve(".amdhsa_reserve_flat_scratch", used_.flat_scratch, fits);
    } else if (used_.vcc && reserved == 0) {
      report_reserve(".amdhsa_reserve_vcc", used_.vcc, fits);
    }
  }

 private:
  std::int64_t allocated_vgprs(const DeclaredNumber& total) const {
    return isa::rounded_up(std::max<std::int64_t>(total.value, 1), isa::descriptor_vgpr_granule(kernel_.target()));
  }

  void check_separate_files(const DeclaredNumber& total) {
    const flow::RegisterUse& use = used_.agpr.count() > used_.vgpr.count() ? used_.agpr : used_.vgpr;
    // In wave64, the two halves of a wave may share blocks of eight more.
    const std::int64_t shared = 8 * kernel_.value(".amdhsa_shared_vgpr_count").value_or(0);
    if (use.count() <= total.value || (shared > 0 && use.count() <= allocated_vgprs(total) + shared)) return;
    const std::string claim =
        formatted("allocates only {}", counted(total.value, &use == &used_.agpr ? "AGPR" : "VGPR"));
    report(total, use, claim, use.count() <= allocated_vgprs(total), {{total, use.count()}});
  }

  void check_unified_file(const DeclaredNumber& total, const DeclaredNumber& offset) {
    const int vgprs = used_.vgpr.count();
    const int agprs = used_.agpr.count();
    // VGPRs past the offset are the AGPRs under another name, which does no harm in code that has none.
    const std::int64_t new_offset =
        std::max(offset.value, agprs > 0 ? isa::rounded_up(vgprs, isa::accum_offset_granule) : 0);
    const std::int64_t new_total = std::max<std::int64_t>(total.value, agprs > 0 ? new_offset + agprs : vgprs);
    const bool fits = new_offset == offset.value && new_total <= allocated_vgprs(total);
    if (vgprs > total.value) {
      report(total, used_.vgpr, formatted("allocates only {}", counted(total.value, "VGPR")), fits,
             {{total, new_total}, {offset, new_offset}});
    } else if (new_offset > offset.value) {
      report(offset, used_.vgpr, formatted("starts its AGPRs at v{}", offset.value), false,
             {{offset, new_offset}, {total, new_total}});
    } else if (new_total > total.value) {
      const std::string left = counted(std::max<std::int64_t>(total.value - offset.value, 0), "AGPR");
      report(total, used_.agpr, formatted("leaves only {} above the .amdhsa_accum_offset of {}", left, offset.value),
             fits, {{total, new_total}});
    }
  }

  /// The first of `numbers` is for `at`.
  void report(const DeclaredNumber& at, const flow::RegisterUse& use, std::string_view claim, bool fits,
              const std::vector<NewNumber>& numbers) {
    const std::string name = highest_name(use);
    add(at, use, name, fits, numbers,
        formatted("the kernel uses {}, but {} {}; it {} be at least {}", name, name_of(program_, at), claim,
                  fits ? "should" : "must", numbers[0].value));
  }

  void report_reserve(std::string_view directive, const flow::RegisterUse& use, bool fits) {
    const std::optional<DeclaredNumber> reserve = kernel_.field(directive);
    if (!reserve) return;
    const std::string name = name_of(use.access.registers);
    add(*reserve, use, name, fits, {{*reserve, 1}},
        formatted("the kernel uses {}, but {} sets no SGPRs aside for it", name, directive));
  }

  void add(const DeclaredNumber& at, const flow::RegisterUse& use, std::string_view name, bool fits,
           const std::vector<NewNumber>& numbers, const std::string& message) {
    Finding finding = finding_on(at, message + (fits ? " (it fits only because the allocation is rounded up)" : ""));
    if (fits) finding.severity = Severity::Info;
    finding.notes.push_back(note_on(code_, use, formatted("{} is used here", name)));
    offer_numbers(program_, finding, FixSafety::Safe, numbers);
    findings_.push_back(std::move(finding));
  }

  const flow::Code& code_;
  const Program& program_;
  const isa::Chip& chip_;
  const DeclaredKernel& kernel_;
  const flow::Footprint& used_;
  std::vector<Finding>& findings_;
};

std::vector<Finding> find_too_few_registers(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const std::vector<DeclaredKernel> kernels = declared_kernels(inquiry.program);
  if (kernels.empty()) return {};
  return flow.on_feasible_paths([&](const flow::Graph& graph) {
    std::vector<Finding> findings;
    const std::vector<flow::Footprint> footprints = flow::footprints_of(flow, graph);
    for (Index unit = 0; unit < graph.units().size(); ++unit) {
      if (graph.units()[unit].kind != flow::UnitKind::Kernel) continue;
      AllocationCheck check(flow.code(), kernels[graph.units()[unit].descriptor], footprints[unit], findings);
      check.check_vector_registers();
      check.check_scalar_registers();
    }
    return findings;
  });
}

}  // namespace

extern const Rule too_few_registers{
    .id = "too-few-registers",
    .severity = Severity::Warning,
    .summary = "A kernel uses registers that its descriptor does not allocate.",
    .why =
        "The assembler never compares the two. A write beyond the allocation is dropped, and a read gives another "
        "register's value. The functions that a kernel calls count too.\n\n"
        "From gfx90a on, `.amdhsa_next_free_vgpr` counts VGPRs and AGPRs together, and `.amdhsa_accum_offset` is where "
        "the AGPRs start; code without AGPRs may use VGPRs past it. On gfx908 it is the count of each. Up to gfx9, "
        "`vcc` and `flat_scratch` are the last SGPRs "
        "of the allocation; from gfx10 on, every wave has all the SGPRs.\n\n"
        "A descriptor counts registers in blocks. A register that lies beyond the declared count and inside the last "
        "block works, and is reported as `info`.",
    .example = {.target = "gfx906",
                .bad = "k:\n  v_mov_b32 v21, 0\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 16\n"
                       "  .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n",
                .good = "k:\n  v_mov_b32 v21, 0\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n  .amdhsa_next_free_vgpr 22\n"
                        "  .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n"},
    .check_flow = find_too_few_registers,
};

}  // namespace gfxasm::rules
