#include "lint/silencer.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "diagnose/attribution.h"
#include "lint/own_assembler/second_opinion.h"
#include "lint/registry.h"
#include "lint/run_rules.h"
#include "lint/unassembled.h"
#include "project/discovery.h"

namespace gfxasm {
namespace {

constexpr std::string_view silenced_error_rule = "silenced-error";
constexpr std::string_view unused_suppression_rule = "unused-suppression";

bool is_set_off(const Settings& settings, std::string_view rule) {
  const auto chosen = settings.rules.find(std::string(rule));
  return chosen != settings.rules.end() && !chosen->second.value;
}

Diagnostic unused_suppression(const SourcePtr& file, const Suppression& suppression) {
  const std::string_view rule = suppression.name.in(file->text());
  Fix removal{"remove the suppression", FixSafety::Unsafe};
  for (const TextRange range : suppression.removal) removal.edits.push_back({{file, range}, ""});
  return {.place = {file, suppression.name},
          .severity = Severity::Warning,
          .rule = std::string(unused_suppression_rule),
          .message = suppression.covered.empty()
                         ? formatted("this changes nothing: 'off[{0}]' and 'on[{0}]' must take turns", rule)
                         : formatted("there is no '{}' here to silence", rule),
          .fixes = {std::move(removal)}};
}

}  // namespace

const FileSuppressions& Silencer::suppressions_in(const SourcePtr& file) {
  const auto [entry, is_new] = by_path_.try_emplace(file->path());
  if (is_new) entry->second = read_suppressions(file);
  return entry->second;
}

bool Silencer::is_suppressed(const FileRange& place, std::string_view rule) {
  const FileSuppressions& suppressions = suppressions_in(place.file);
  bool is_covered = false;
  for (const Suppression& each : suppressions.list) {
    const bool covers = place.range == TextRange{} ? each.is_open_ended
                                                   : !each.covered.empty() && each.covered.touches(place.range.begin);
    if (!covers || each.name.in(suppressions.file->text()) != rule) continue;
    needed_.insert(&each);
    is_covered = true;
  }
  return is_covered;
}

bool Silencer::is_suppressed(Inquiry& inquiry, const Finding& finding) {
  const auto has_comments = [&](const SourcePtr& file) { return !suppressions_in(file).list.empty(); };
  if (std::ranges::none_of(inquiry.program.files, has_comments)) return false;
  if (!finding.place) return is_suppressed({file_, {}}, finding.rule);
  std::vector<FileRange> places{inquiry.origins.written(finding.place), inquiry.origins.typed(finding.place)};
  for (OriginStep& step : inquiry.origins.steps_to(finding.place)) places.push_back(std::move(step.place));
  // Every place is asked, so that each comment on the way counts as used.
  return std::ranges::count_if(places, [&](const FileRange& place) { return is_suppressed(place, finding.rule); }) > 0;
}

std::optional<Severity> Silencer::severity_of_refusal(Inquiry& inquiry, const Finding& refusal) {
  // Who turns a warning off does not mean the errors that share its id, as those of `undefined-symbol` do.
  const Rule* const rule = find_rule(refusal.rule);
  if (purpose_ == Purpose::Object || refusal.leaves_code_unchecked || rule == nullptr ||
      rule->severity != Severity::Error) {
    return Severity::Error;
  }
  if (is_suppressed(inquiry, refusal)) return std::nullopt;
  const bool is_named =
      settings_.rules.contains(refusal.rule) &&
      (settings_.selected_rules.empty() || settings_.rules.at(refusal.rule).source == SettingSource::Option);
  return is_named ? chosen_severity(refusal.rule, Severity::Error, settings_, purpose_) : Severity::Error;
}

std::vector<Diagnostic> Silencer::diagnose_refusals(Inquiry& inquiry, std::vector<Finding> refusals) {
  std::vector<Finding> kept;
  std::map<std::string, Severity> severities;
  size_t silenced = 0;
  for (Finding& refusal : refusals) {
    const std::optional<Severity> severity = severity_of_refusal(inquiry, refusal);
    if (severity != Severity::Error) ++silenced;
    if (severity) {
      has_seen_all_findings_ = false;
      if (!refusal.leaves_code_unchecked) severities[refusal.rule] = *severity;
    }
    // What is silenced or not selected is not to be fixed, but fixing must notice if it appears.
    if (purpose_ == Purpose::Fix && !(severity && chosen_severity(refusal.rule, *severity, settings_, purpose_)))
      refusal.fixes.clear();
    if (severity || purpose_ == Purpose::Fix) kept.push_back(std::move(refusal));
  }
  std::vector<Diagnostic> diagnostics = attribute(inquiry, kept);
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.is_refusal = true;
    if (!diagnostic.leaves_code_unchecked && severities.contains(diagnostic.rule))
      diagnostic.severity = severities[diagnostic.rule];
  }
  if (silenced > 0 && !is_suppressed({file_, {}}, silenced_error_rule) && !is_set_off(settings_, silenced_error_rule)) {
    diagnostics.push_back(unchecked_file(
        file_, Severity::Info, std::string(silenced_error_rule),
        formatted("this file does not assemble, so it was not checked in full; comments or settings silence {}",
                  counted(silenced, "error"))));
  }
  return diagnostics;
}

std::vector<Diagnostic> Silencer::diagnose(Inquiry& inquiry, std::vector<Finding> faults,
                                           std::vector<Finding> checked) {
  std::vector<Finding> refusals;
  for (Finding& fault : faults) (fault.severity == Severity::Error ? refusals : checked).push_back(std::move(fault));
  std::vector<Diagnostic> diagnostics = diagnose_refusals(inquiry, std::move(refusals));
  std::erase_if(checked, [&](const Finding& finding) {
    return !finding.leaves_code_unchecked && is_suppressed(inquiry, finding);
  });
  add_shown(attribute(inquiry, checked), diagnostics);
  excuse_what_had_no_chance(inquiry);
  return diagnostics;
}

void Silencer::add_shown(std::vector<Diagnostic> diagnostics, std::vector<Diagnostic>& shown) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.leaves_code_unchecked) {
      has_seen_all_findings_ = false;
    } else {
      const auto severity = chosen_severity(diagnostic.rule, diagnostic.severity, settings_, purpose_);
      if (is_suppressed(diagnostic.place, diagnostic.rule) || !severity) continue;
      diagnostic.severity = *severity;
    }
    shown.push_back(std::move(diagnostic));
  }
}

/// Code that these settings leave out may need its comment under others.
void Silencer::excuse_what_had_no_chance(Inquiry& inquiry) {
  const std::vector<Suppression>& suppressions = suppressions_in(file_).list;
  if (suppressions.empty()) return;
  const Unassembled unassembled = unassembled_text(inquiry.program, inquiry.origins);
  for (const Suppression& suppression : suppressions) {
    const auto overlaps = [&](const FileRange& place) {
      return place.file->path() == file_->path() && place.range.overlaps(suppression.covered);
    };
    if (std::ranges::any_of(unassembled.always, overlaps) || std::ranges::any_of(unassembled.at_times, overlaps))
      needed_.insert(&suppression);
  }
}

/// Only in the file itself: one that is included may need its comments for another includer.
std::vector<Diagnostic> Silencer::unused_suppressions() {
  std::vector<Diagnostic> unused;
  if (!has_seen_all_findings_ || is_fragment(file_->path())) return unused;
  for (const Suppression& suppression : suppressions_in(file_).list) {
    const Rule* const rule = find_rule(suppression.name.in(file_->text()));
    // The user's own assembler runs apart from the rules, and not every time.
    if (rule != nullptr && rule->id != unused_suppression_rule && rule->id != external_assembler_rule &&
        is_shown(*rule, settings_, purpose_) && !needed_.contains(&suppression)) {
      unused.push_back(unused_suppression(file_, suppression));
    }
  }
  return unused;
}

std::vector<Diagnostic> Silencer::complaints_about(const Analysis& analysis) {
  std::vector<Diagnostic> complaints;
  if (purpose_ == Purpose::Object) return complaints;
  for (const auto& [rule, chosen] : settings_.rules) {
    if (!chosen.place.file) continue;
    if (std::optional<Diagnostic> unknown = unknown_rule_at(chosen.place, rule)) add_shown({*unknown}, complaints);
  }
  for (const SourcePtr& file : analysis.program ? analysis.program->files : std::vector{file_})
    add_shown(suppressions_in(file).mistakes, complaints);
  if (analysis.program) add_shown(unused_suppressions(), complaints);
  return complaints;
}

}  // namespace gfxasm
