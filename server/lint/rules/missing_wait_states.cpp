#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "base/format.h"
#include "base/strings.h"
#include "lint/flow_places.h"
#include "lint/hazard_edits.h"
#include "lint/rule.h"
#include "project/settings.h"

namespace gfxasm::rules {
namespace {

using flow::hazards::Breach;
using flow::hazards::Gap;

class GapReport {
 public:
  GapReport(const flow::Code& code, const Breach& breach) : code_(code), breach_(breach), hazard_(*breach.hazard) {}

  Finding finding() const {
    Finding finding{.place = place(),
                    .statement = code_[breach_.step].span,
                    .severity = breach_.level == isa::HazardLevel::Warning ? Severity::Warning : Severity::Info,
                    .message = formatted("{}: {}{}", clash(), shortfall(), doubt()),
                    .notes = {{code_[breach_.first_step].span,
                               formatted("after this {}: {}", instruction(breach_.first_step), hazard_.reason)}},
                    .blame = Blame::Body};
    if (breach_.before_step != no_index && breach_.before_step != breach_.first_step) {
      finding.notes.push_back(
          {code_[breach_.before_step].span, formatted("it begins with this {}", instruction(breach_.before_step))});
    }
    return finding;
  }

 private:
  /// Words such as `.long` do not show which instruction they are.
  std::string instruction(Index step) const {
    const bool is_decoded = code_[step].kind == flow::StepKind::Decoded;
    return formatted("'{}'",
                     is_decoded ? trimmed(code_.program().string(code_.form(step).canonical)) : code_.mnemonic(step));
  }

  Span place() const { return place_of_access(code_, breach_.step, breach_.access); }

  std::string clash() const {
    const std::string second = instruction(breach_.step);
    const std::string first = instruction(breach_.first_step);
    if (breach_.access.registers.file == RegisterFile::None)
      return formatted("{} comes too soon after {}", second, first);
    std::string text = formatted("{} {} '{}' too soon after {}", second,
                                 breach_.access.access == Access::Read ? "reads" : "overwrites",
                                 name_of(breach_.access.registers), first);
    if (!breach_.first_access) return text;
    return text + (breach_.first_access == Access::Read ? " read it" : " wrote it");
  }

  std::string counted_shortfall(std::string_view noun) const {
    return formatted("{} {} needed, and there {} {}", counted(hazard_.needed, noun), hazard_.needed == 1 ? "is" : "are",
                     breach_.present > 1 ? "are" : "is",
                     breach_.present == 0 ? "none" : std::to_string(breach_.present));
  }

  std::string shortfall() const {
    if (hazard_.cure == isa::Cure::SNop) return counted_shortfall("wait state");
    if (hazard_.cure == isa::Cure::VNop)
      return counted_shortfall("VALU instruction") + " ('v_nop' counts, 's_nop' does not)";
    if (hazard_.cure == isa::Cure::VMov) return counted_shortfall("VALU instruction") + " ('v_nop' does not count)";
    const std::string cure = spelled_cure(hazard_.cure, code_.program().target.generation());
    if (hazard_.needed == 1 || !hazard_.waits.empty()) return formatted("'{}' is needed between them", cure);
    return formatted("'{}' or {}", cure, counted_shortfall("VALU instruction"));
  }

  std::string_view doubt() const {
    if (breach_.level != hazard_.level) return "; what lies between may make up for it";
    if (hazard_.xnack == isa::FeatureSetting::Any) return "; that matters unless XNACK is off ('xnack-' in the target)";
    return breach_.level == isa::HazardLevel::Info ? "; the sources do not agree on this" : "";
  }

  const flow::Code& code_;
  const Breach& breach_;
  const isa::Hazard& hazard_;
};

/// Where the target is a guess, only what is wrong on each chip that the file may be for is a finding.
void keep_gaps_of_all_chips(flow::Flow& flow, const isa::Silicon& guess, const Settings& settings,
                            std::vector<Gap>& gaps) {
  std::set<isa::Hazards> tried{isa::hazards_on(guess)};
  for (const isa::Chip* const chip : settings.fitting_chips) {
    isa::Silicon other = guess;
    other.target.chip = chip;
    if (std::ranges::count(chip->wave_sizes(), guess.target.wave_size) == 0)
      other.target.wave_size = chip->default_wave_size();
    if (gaps.empty() || !tried.insert(isa::hazards_on(other)).second) continue;
    const std::vector<Gap> others = flow::hazards::find_gaps(flow, other).all;
    std::erase_if(gaps, [&](const Gap& gap) {
      return !std::ranges::binary_search(others, gap.worst.step, {}, [](const Gap& each) { return each.worst.step; });
    });
  }
}

/// The author may have left the cure out for speed, and has surely done so if it is missing all over the file.
void add_gap_infos(std::vector<Finding> alike, std::vector<Finding>& findings) {
  constexpr size_t most_listed = 10;
  if (alike.size() > most_listed) {
    SpanFix all{.title = formatted("fill all {} gaps", alike.size())};
    for (const Finding& each : alike) {
      if (!each.fixes.empty()) std::ranges::copy(each.fixes.back().edits, std::back_inserter(all.edits));
    }
    alike[0].message += formatted(" ({} more like it are not listed)", alike.size() - 1);
    alike[0].fixes.assign(all.edits.empty() ? 0 : 1, all);
    alike.resize(1);
  }
  for (Finding& finding : alike) {
    for (SpanFix& fix : finding.fixes) fix.safety = FixSafety::Unsafe;
    findings.push_back(std::move(finding));
  }
}

std::vector<Finding> find_missing_wait_states(Inquiry& inquiry, flow::Flow& flow, const Settings& settings) {
  const isa::Silicon silicon{inquiry.program.target, settings.stepping && settings.stepping->value == Stepping::A0};
  auto [gaps, first_unchecked] = flow::hazards::find_gaps(flow, silicon);
  std::vector<Finding> findings = notice_of_too_many_paths(flow.code(), first_unchecked, "hazards");
  keep_gaps_of_all_chips(flow, silicon, settings, gaps);
  if (gaps.empty()) return findings;
  // Of the findings that land on one line of a macro, the first speaks for all.
  std::ranges::stable_sort(gaps, {}, [](const Gap& gap) { return gap.worst.level; });
  GapFixer fixer(inquiry, flow, gaps);
  std::map<std::string_view, std::vector<Finding>> infos;
  for (const Gap& gap : gaps) {
    Finding finding = GapReport(flow.code(), gap.worst).finding();
    finding.fixes = fixer.fixes_for(gap);
    (finding.severity == Severity::Info ? infos[gap.worst.hazard->name] : findings).push_back(std::move(finding));
  }
  for (auto& [name, alike] : infos) add_gap_infos(std::move(alike), findings);
  return findings;
}

}  // namespace

extern const Rule missing_wait_states{
    .id = "missing-wait-states",
    .severity = Severity::Warning,
    .summary = "An instruction follows another more closely than the hardware allows.",
    .why =
        "The hardware leaves some dependencies between instructions to the program. If the second comes too soon, it "
        "sees an old value or destroys one that is still in use. Every path is followed, around loops and through "
        "macros.\n\n"
        "Up to gfx950 the cure is wait states: any instruction is one, and `s_nop N` is N + 1. From gfx10 on it is a "
        "VALU instruction or an `s_wait_alu`, and `s_nop` does not help. Where LLVM asks for more than AMD's manual, "
        "or "
        "the need depends on something unknown, the finding is an `info`.",
    .example = {.bad = "v_exp_f32 v1, v0\nv_add_f32 v2, v1, v1\n",
                .good = "v_exp_f32 v1, v0\ns_nop 0\nv_add_f32 v2, v1, v1\n"},
    .check_flow = find_missing_wait_states,
};

}  // namespace gfxasm::rules
