#include "base/format.h"
#include "base/strings.h"
#include "flow/waits/missing_waits.h"
#include "lint/flow_places.h"
#include "lint/rule.h"
#include "lint/wait_edits.h"

namespace gfxasm::rules {
namespace {

using flow::waits::Clash;
using flow::waits::Danger;
using flow::waits::MissingWait;

class MissingWaitReport {
 public:
  explicit MissingWaitReport(flow::Flow& flow)
      : code_(flow.code()), program_(flow.program()), operations_(flow.shared<flow::waits::Operations>()) {}

  Finding finding_of(const MissingWait& missing) const {
    const Clash& clash = missing.clash;
    Finding finding{.place = place_of(clash),
                    .statement = code_[clash.step].span,
                    .severity = is_sure(clash.danger) ? Severity::Warning : Severity::Info,
                    .message = danger_of(clash) + remedy_for(missing),
                    .notes = {note_on(clash.pending)},
                    .blame = Blame::Body};
    if (missing.later) finding.notes.push_back(note_on_later(*missing.later));
    return finding;
  }

  SpanNote note_on_later(const Clash& clash) const {
    if (clash.danger == Danger::Return) return {place_of(clash), "the function returns too early here"};
    return {place_of(clash), formatted("'{}' is {} too early here", touched_by(clash), verb_of(clash))};
  }

 private:
  static std::string_view verb_of(const Clash& clash) {
    return clash.access.access == Access::Read ? "read" : "overwritten";
  }

  static std::string touched_by(const Clash& clash) {
    Register common = clash.pending.registers;
    if (const Register other = clash.access.registers; other.count > 0) {
      const int end = std::min(common.first + common.count, other.first + other.count);
      common.first = std::max(common.first, other.first);
      common.count = end - common.first;
    }
    common.half = RegisterHalf::Whole;
    return name_of(common);
  }

  Span place_of(const Clash& clash) const { return place_of_access(code_, clash.step, clash.access); }

  /// Words such as `.long` do not show which instruction they are.
  std::string decoded_name(Index step, std::string_view before) const {
    if (code_[step].kind != flow::StepKind::Decoded) return {};
    return formatted("{}'{}'", before, trimmed(program_.string(code_.form(step).canonical)));
  }

  std::string danger_of(const Clash& clash) const {
    const std::string_view earlier = code_.mnemonic(clash.pending.step);
    if (clash.danger == Danger::LdsAtBarrier) {
      return operations_[clash.pending.step].writes_lds
                 ? "an LDS write may be in flight at this barrier, so other waves may not see its data"
                 : "an LDS read may be in flight at this barrier, so other waves may overwrite its data";
    }
    if (clash.danger == Danger::LdsBeforeFill)
      return formatted("LDS is read while '{}' may still be filling it, and nothing else has written it", earlier);
    const std::string subject =
        clash.danger == Danger::Return
            ? formatted("the function leaves '{}' to its caller", touched_by(clash))
            : formatted("'{}' is {}{}", touched_by(clash), verb_of(clash), decoded_name(clash.step, " by "));
    if (is_translation(clash.pending.queue))
      return formatted("{} while a page fault may still replay '{}', which reads it", subject, earlier);
    if (holds_sources(clash.pending.queue))
      return formatted("{} before '{}' is sure to have read it", subject, earlier);
    if (clash.danger == Danger::AfterShortLoop)
      return formatted("{}, and its load is covered only if the loop between them runs long enough", subject);
    return formatted("{} while its load may be in flight", subject);
  }

  std::string remedy_for(const MissingWait& missing) const {
    const isa::Chip& chip = *program_.target.chip;
    std::string remedy = formatted("{}{} must come first", is_sure(missing.clash.danger) ? ": " : "; if that matters, ",
                                   quoted_waits(chip, missing.needed));
    if (missing.later) {
      remedy +=
          formatted(", or {} to cover '{}' as well", quoted_waits(chip, missing.enough), touched_by(*missing.later));
    }
    return remedy;
  }

  SpanNote note_on(const flow::waits::Pending& pending) const {
    using flow::waits::Queue;
    std::string message = pending.registers.count == 0 ? "it is issued here"
                                                       : formatted("'{}' is {} here", name_of(pending.registers),
                                                                   holds_sources(pending.queue) ? "read" : "loaded");
    message += decoded_name(pending.step, " by ");
    const std::string_view counter = isa::name_of(operations_.counter_of(pending.queue));
    if (pending.queue == Queue::FlatMemory || pending.queue == Queue::FlatLds) {
      message += "; a flat address may lie in memory or in LDS, so only 0 on both counters proves it complete";
    } else if (!completes_in_order(pending.queue)) {
      message += formatted("; scalar operations finish in any order, so only 0 on {} proves it complete", counter);
    } else if (pending.count > 0) {
      message += formatted(", and {} of its kind {} it on {}", counted(pending.count, "operation"),
                           pending.count == 1 ? "follows" : "follow", counter);
    }
    return {code_[pending.step].span, message};
  }

  const flow::Code& code_;
  const Program& program_;
  const flow::waits::Operations& operations_;
};

/// Those that are about one operation are one mistake, met on several paths. A doubt is left out if the same operation
/// has a sure clash, or an earlier doubt.
std::vector<std::vector<const MissingWait*>> grouped_by_operation(std::span<const MissingWait> all) {
  std::vector<std::vector<const MissingWait*>> groups;
  std::map<Index, size_t> by_operation;
  for (const bool takes_sure : {true, false}) {
    for (const MissingWait& missing : all) {
      if (is_sure(missing.clash.danger) != takes_sure) continue;
      const auto [entry, is_new] = by_operation.try_emplace(missing.clash.pending.step, groups.size());
      if (is_new) groups.emplace_back();
      if (is_new || takes_sure) groups[entry->second].push_back(&missing);
    }
  }
  return groups;
}

/// Makes each of `fixes` mend another path too. Where that cannot be done, the other is found once this one is mended.
void extend_wait_fixes(std::vector<SpanFix>& fixes, const std::vector<SpanFix>& others) {
  if (others.empty()) return;
  const std::vector<SpanEdit>& edits = others.back().edits;
  for (SpanFix& fix : fixes) fix.edits.insert(fix.edits.end(), edits.begin(), edits.end());
}

std::vector<Finding> find_missing_waits(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  constexpr size_t most_paths_noted = 4;
  const auto& missing_waits = flow.shared<flow::waits::MissingWaits>();
  std::vector<Finding> findings = notice_of_too_many_paths(flow.code(), missing_waits.first_unchecked(), "waits");
  const auto groups = grouped_by_operation(missing_waits.all());
  if (groups.empty()) return findings;
  std::map<Index, flow::waits::Counts> wanted;
  for (const auto& group : groups) {
    for (const MissingWait* const missing : group) wanted[missing->clash.step] = missing->enough;
  }
  WaitFixer fixer(inquiry, flow, std::move(wanted));
  const MissingWaitReport report(flow);
  for (const auto& group : groups) {
    Finding& finding = findings.emplace_back(report.finding_of(*group[0]));
    finding.fixes = fixer.fixes_for(group[0]->clash.step);
    if (const auto weak = fixer.weak_wait_before(group[0]->clash.step)) {
      finding.notes.push_back(
          {flow.code()[weak->step].span, formatted("this wait is too weak: it would be enough as {}",
                                                   quoted_waits(*flow.program().target.chip, weak->enough))});
    }
    for (size_t index = 1; index < group.size(); ++index) {
      if (index <= most_paths_noted) finding.notes.push_back(report.note_on_later(group[index]->clash));
      extend_wait_fixes(finding.fixes, fixer.fixes_for(group[index]->clash.step));
    }
    // The author may have left the wait out on purpose, for speed.
    if (finding.severity == Severity::Info) {
      for (SpanFix& fix : finding.fixes) fix.safety = FixSafety::Unsafe;
    }
  }
  return findings;
}

}  // namespace

extern const Rule missing_wait{
    .id = "missing-wait",
    .severity = Severity::Warning,
    .summary = "A register is read or overwritten while its load may be in flight.",
    .why =
        "The hardware does not wait for a load by itself. Without a wait that covers it, the instruction gets the old "
        "value whenever memory is slow, so the kernel is wrong only some of the time. Every path is followed, around "
        "loops and through macros.\n\n"
        "Operations of one kind finish in order, so a count of N covers a load that N more of its kind have followed. "
        "Scalar loads finish in any order, and only 0 covers them. LDS traffic that is in flight at a barrier is "
        "reported as `info`.\n\n"
        "Where a schedule relies on a fixed latency, write `// gfxasm: ignore[missing-wait]` on the line.",
    .example = {.bad = "global_load_dword v0, v[2:3], off\nv_add_f32 v1, v0, v0\n",
                .good = "global_load_dword v0, v[2:3], off\ns_waitcnt vmcnt(0)\nv_add_f32 v1, v0, v0\n"},
    .check_flow = find_missing_waits,
};

}  // namespace gfxasm::rules
