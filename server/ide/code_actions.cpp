#include "ide/code_actions.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "base/text_forms.h"
#include "lint/fixer.h"
#include "lint/suppressions.h"

namespace gfxasm {
namespace {

/// A diagnostic, however many targets have it.
struct Problem {
  const Diagnostic* diagnostic;
  std::vector<std::string> targets;
};

std::vector<Problem> problems_in(std::span<const Analysis* const> analyses, const SourceFile& file) {
  std::map<std::tuple<TextRange, std::string_view, std::string_view>, Problem> by_place;
  for (const Analysis* analysis : analyses) {
    for (const Diagnostic& each : analysis->diagnostics) {
      if (each.place.file->path() != file.path()) continue;
      Problem& problem =
          by_place.try_emplace({each.place.range, each.rule, each.message}, Problem{&each}).first->second;
      problem.targets.push_back(analysis->target ? analysis->target->id() : "");
    }
  }
  std::vector<Problem> problems;
  problems.reserve(by_place.size());
  for (auto& [place, problem] : by_place) problems.push_back(std::move(problem));
  return problems;
}

/// Takes one fix for a line, and only fixes that lie on their own diagnostic's line and that every target wants.
std::optional<CodeAction> fix_whole_rule(const std::vector<Problem>& problems, const Diagnostic& model,
                                         size_t target_count) {
  CodeAction action{.diagnostic = &model};
  std::set<std::uint32_t> lines;
  for (const auto& [diagnostic, targets] : problems) {
    const Fix* const fix = preferred_fix(*diagnostic, FixSafety::Safe);
    if (diagnostic->rule != model.rule || fix == nullptr || targets.size() < target_count) continue;
    const SourceFile& file = *diagnostic->place.file;
    const std::uint32_t line = file.line_of(diagnostic->place.range.begin);
    const auto is_on_line = [&](const Edit& edit) {
      return edit.place.file.get() == &file && file.line_range(line).contains(edit.place.range);
    };
    if (std::ranges::all_of(fix->edits, is_on_line) && lines.insert(line).second)
      action.edits.insert(action.edits.end(), fix->edits.begin(), fix->edits.end());
  }
  if (lines.size() < 2) return std::nullopt;
  action.title = formatted("Fix '{}' on {} of this file", model.rule, counted(lines.size(), "line"));
  return action;
}

void add_fixes(const Problem& problem, size_t target_count, std::vector<CodeAction>& actions) {
  const Diagnostic& diagnostic = *problem.diagnostic;
  const bool suits_all = problem.targets.size() >= target_count;
  for (const Fix& fix : diagnostic.fixes) {
    actions.push_back(
        {.title = capitalised(fix.title) + (suits_all ? "" : formatted(" (for {})", joined(problem.targets, ", "))),
         .edits = fix.edits,
         .diagnostic = &diagnostic,
         .is_preferred = suits_all && &fix == preferred_fix(diagnostic, FixSafety::Safe)});
  }
}

}  // namespace

std::vector<CodeAction> code_actions_at(std::span<const Analysis* const> analyses, const FileRange& place) {
  const SourceFile& file = *place.file;
  const TextRange lines{file.line_range(file.line_of(place.range.begin)).begin,
                        file.line_range(file.line_of(place.range.end - (place.range.empty() ? 0 : 1))).end};
  const std::vector<Problem> problems = problems_in(analyses, file);
  std::vector<CodeAction> fixes;
  std::vector<CodeAction> others;
  std::set<std::string_view> rules_fixed;
  std::set<std::pair<Offset, std::string_view>> suppressed;
  for (const Problem& problem : problems) {
    const Diagnostic& diagnostic = *problem.diagnostic;
    if (diagnostic.place.range.end < lines.begin || diagnostic.place.range.begin > lines.end) continue;
    const size_t first_fix = fixes.size();
    const size_t first_other = others.size();
    add_fixes(problem, analyses.size(), fixes);
    if (preferred_fix(diagnostic, FixSafety::Safe) != nullptr && rules_fixed.insert(diagnostic.rule).second) {
      if (auto whole = fix_whole_rule(problems, diagnostic, analyses.size())) others.push_back(std::move(*whole));
    }
    const std::optional<Edit> comment = suppression_for(diagnostic);
    if (comment && suppressed.emplace(comment->place.range.begin, diagnostic.rule).second)
      others.push_back({formatted("Ignore '{}' here", diagnostic.rule), {*comment}, &diagnostic});
    if (analyses.size() == 1) continue;
    for (const auto& added : {std::span(fixes).subspan(first_fix), std::span(others).subspan(first_other)}) {
      for (CodeAction& action : added) action.targets = joined(problem.targets, ", ");
    }
  }
  std::ranges::move(others, std::back_inserter(fixes));
  return fixes;
}

}  // namespace gfxasm
