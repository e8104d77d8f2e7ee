#include "lint/check.h"

#include <algorithm>
#include <exception>

#include "base/format.h"
#include "base/utf8.h"
#include "diagnose/faults.h"
#include "flow/flow.h"
#include "lint/attempt.h"
#include "lint/file_notices.h"
#include "lint/guess_notices.h"
#include "lint/own_assembler/second_opinion.h"
#include "lint/run_rules.h"
#include "lint/shared_findings.h"
#include "lint/silencer.h"
#include "lint/target_guess.h"
#include "project/discovery.h"
#include "project/file_settings.h"

namespace gfxasm {
namespace {

constexpr size_t most_diagnostics = 500;

/// Keeps the gravest.
void cap(Analysis& analysis) {
  std::vector<Diagnostic>& diagnostics = analysis.diagnostics;
  const size_t total = diagnostics.size();
  if (total <= most_diagnostics) return;
  std::ranges::stable_sort(
      diagnostics, {}, [](const Diagnostic& each) { return std::pair(!each.leaves_code_unchecked, each.severity); });
  const Severity gravest_hidden = diagnostics[most_diagnostics].severity;
  diagnostics.resize(most_diagnostics);
  const FileRange whole_file{analysis.file, {}};
  diagnostics.push_back({.place = whole_file,
                         .severity = std::max(gravest_hidden, Severity::Info),
                         .rule = "too-many-diagnostics",
                         .message = formatted("only {} of {} diagnostics are shown, which is the cap for one file",
                                              most_diagnostics, total)});
  sort_diagnostics(diagnostics);
}

void check_target(Attempt& attempt, Silencer& silencer, const CheckContext& context) {
  Analysis& analysis = attempt.analysis;
  if (!analysis.program) return;
  analysis.flow = std::make_shared<flow::Flow>(*analysis.program);
  Inquiry inquiry(*analysis.program, context.assembler, context.stop);
  const bool may_lack_names = context.purpose != Purpose::Object && is_fragment(analysis.file->path());
  std::vector<Finding> faults = explain_faults(inquiry, may_lack_names ? Context::Fragment : Context::Complete);
  std::vector<Finding> checked = run_rules(inquiry, *analysis.flow, analysis.settings, context.purpose);
  silencer.add_shown(allow_for_file_kind(inquiry, context.purpose, faults, checked), analysis.diagnostics);
  drop_doubtful(attempt, inquiry, faults);
  drop_doubtful(attempt, inquiry, checked);
  std::ranges::move(silencer.diagnose(inquiry, std::move(faults), std::move(checked)),
                    std::back_inserter(analysis.diagnostics));
}

/// Adds what is to be said of the settings and the comments. Call it once every target has been checked.
Analysis concluded(Attempt attempt, Silencer& silencer, const CheckContext& context) {
  std::vector<Diagnostic>& diagnostics = attempt.analysis.diagnostics;
  const auto is_said = [&](std::string_view rule) {
    return std::ranges::count(diagnostics, rule, &Diagnostic::rule) > 0;
  };
  std::vector<Diagnostic> notices;
  for (Diagnostic& notice : notices_about(attempt, context.purpose)) {
    if (notice.is_refusal) {
      notices.push_back(std::move(notice));
    } else if (!is_said(notice.rule == "guessed-target" ? "unknown-target" : notice.rule)) {
      silencer.add_shown({std::move(notice)}, notices);
    }
  }
  diagnostics.insert(diagnostics.begin(), notices.begin(), notices.end());
  // Another chip, or another value, may need the comment.
  const bool is_open = attempt.analysis.settings.is_target_guessed() || !attempt.parameters.empty();
  for (Diagnostic& complaint : silencer.complaints_about(attempt.analysis)) {
    if (!is_open || complaint.rule != "unused-suppression") diagnostics.push_back(std::move(complaint));
  }
  sort_diagnostics(diagnostics);
  if (context.purpose != Purpose::Fix && context.purpose != Purpose::Baseline) cap(attempt.analysis);
  return std::move(attempt.analysis);
}

/// Other chips are checked only for as long as some finding is left that they might not share.
Attempt check_by_guess(Analysis open, const IncludeTree& tree, Silencer& silencer, const CheckContext& context) {
  TargetGuess guess(open, tree, context);
  // An object is for one chip, and a wrong guess would go unnoticed in it.
  std::optional<Attempt> best = context.purpose == Purpose::Object ? std::nullopt : guess.best();
  if (!best) {
    open.diagnostics.push_back(unknown_target_notice(open.file));
    return {std::move(open)};
  }
  check_target(*best, silencer, context);
  std::vector<Diagnostic>& diagnostics = best->analysis.diagnostics;
  if (best->is_exhausting) {
    // No other chip can be asked in good time, so nothing else is known to hold on all.
    std::erase_if(diagnostics, [](const Diagnostic& each) {
      return !each.leaves_code_unchecked && each.rule != "assembler-timeout";
    });
    return std::move(*best);
  }
  const auto refusal = std::ranges::find_if(diagnostics, &Diagnostic::is_refusal);
  const std::optional<Diagnostic> first_refusal = refusal == diagnostics.end() ? std::nullopt : std::optional(*refusal);
  while (has_findings(diagnostics)) {
    std::optional<Attempt> rival = guess.next_rival();
    if (!rival) break;
    check_target(*rival, silencer, context);
    keep_shared(diagnostics, rival->analysis.diagnostics);
  }
  if (first_refusal && std::ranges::none_of(diagnostics, &Diagnostic::is_refusal))
    diagnostics.push_back(unfitting_target_notice(open.file, *best->analysis.target, *first_refusal));
  return std::move(*best);
}

std::vector<Analysis> check_each_target(const SourcePtr& file, const CheckContext& context, const SourcePtr& fragment) {
  if (is_utf16(file->text())) {
    return {
        {.file = file,
         .diagnostics = {unchecked_file(file, Severity::Error, "unreadable-file",
                                        "this file is saved as UTF-16, which no assembler reads; save it as UTF-8")}}};
  }
  const FileSettings chosen = settings_for(file, context.options, context.configs, context.files);
  Silencer silencer(file, chosen.settings, context.purpose);
  Analysis open{.file = file, .settings = chosen.settings, .fragment = fragment};
  silencer.add_shown(chosen.diagnostics, open.diagnostics);
  std::vector<Attempt> attempts;
  for (const isa::Target& target : chosen.targets) {
    open.target = target;
    check_target(attempts.emplace_back(make_attempt(open, context)), silencer, context);
  }
  for (const Build& build : chosen.other_builds) {
    open.settings = build.settings;
    open.target = build.target;
    check_target(attempts.emplace_back(make_attempt(open, context)), silencer, context);
  }
  if (attempts.empty()) {
    const bool is_open = std::ranges::none_of(chosen.diagnostics, &Diagnostic::leaves_code_unchecked);
    attempts.push_back(is_open ? check_by_guess(std::move(open), chosen.tree, silencer, context)
                               : Attempt{std::move(open)});
  }
  std::vector<Analysis> analyses;
  analyses.reserve(attempts.size());
  for (Attempt& attempt : attempts) analyses.push_back(concluded(std::move(attempt), silencer, context));
  return analyses;
}

}  // namespace

std::vector<Analysis> check_file(const SourcePtr& file, const CheckContext& context, const SourcePtr& fragment) {
  try {
    return unless_other_language(file, context.purpose, [&] {
      return with_second_opinions(check_each_target(file, context, fragment), context);
    });
  } catch (const std::exception& bug) {
    const std::string message = formatted("a bug in gfxasm kept this file from being checked: {}", bug.what());
    return {{.file = file, .diagnostics = {unchecked_file(file, Severity::Error, "internal-error", message)}}};
  }
}

}  // namespace gfxasm
