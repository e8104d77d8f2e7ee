#include "diagnose/attribution.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "diagnose/blame.h"

namespace gfxasm {
namespace {

constexpr size_t most_calls_noted = 4;
constexpr size_t most_steps_noted = 6;
constexpr size_t longest_quotation = 160;

std::string quotation(std::string_view text) {
  return text.size() <= longest_quotation ? std::string(text) : std::string(text.substr(0, longest_quotation)) + "...";
}

Note note_for(const OriginStep& step) {
  if (step.kind == BufferKind::File) return {step.place, "included from here"};
  if (step.kind == BufferKind::Macro) return {step.place, formatted("in this call of '{}'", step.name)};
  return {step.place, formatted("in round {} of this '{}'", step.iteration + 1, step.name)};
}

/// Nothing if the edit touches text that a substitution made, and so has no one place where it was typed.
std::optional<Edit> written_edit(Inquiry& inquiry, const SpanEdit& edit, const Verdict& verdict) {
  const FileRange typed = inquiry.origins.typed(edit.place);
  if (typed.text() != inquiry.program.text(edit.place)) return std::nullopt;
  // The macro's own line serves other calls too, and an argument may serve other lines.
  const bool edits_body = typed == inquiry.origins.written(edit.place);
  if (inquiry.origins.is_expanded(edit.place) && edits_body && (verdict.line_also_succeeds || verdict.is_in_call))
    return std::nullopt;
  return Edit{typed, edit.text};
}

std::vector<Fix> written_fixes(Inquiry& inquiry, const Finding& finding, const Verdict& verdict) {
  std::vector<Fix> fixes;
  for (const SpanFix& proposed : finding.fixes) {
    Fix fix{proposed.title, proposed.safety};
    for (const SpanEdit& edit : proposed.edits) {
      if (std::optional<Edit> written = written_edit(inquiry, edit, verdict)) fix.edits.push_back(std::move(*written));
    }
    if (fix.edits.size() == proposed.edits.size()) fixes.push_back(std::move(fix));
  }
  return fixes;
}

bool same_edits(const Fix& left, const Fix& right) {
  return std::ranges::equal(left.edits, right.edits,
                            [](const Edit& a, const Edit& b) { return a.place == b.place && a.text == b.text; });
}

/// Gathers the findings that land on one place.
class Merger {
 public:
  Merger(Inquiry& inquiry, const Finding& finding, const Verdict& verdict) : inquiry_(inquiry) {
    diagnostic_ = {.place = verdict.place,
                   .severity = finding.severity,
                   .rule = finding.rule,
                   .message = finding.message,
                   .fixes = written_fixes(inquiry, finding, verdict),
                   .leaves_code_unchecked = finding.leaves_code_unchecked};
    for (const SpanNote& note : finding.notes)
      diagnostic_.notes.push_back({inquiry.origins.typed(note.place), note.message});
    if (!finding.place) return;
    statements_.insert(finding.statement);
    if (verdict.is_in_call) {
      diagnostic_.notes.push_back(
          {inquiry.origins.written(finding.place),
           formatted("this line expands to '{}'", quotation(inquiry.program.text(finding.statement)))});
    }
    const std::vector<OriginStep> steps = inquiry.origins.steps_to(verdict.span);
    for (const OriginStep& step : steps) {
      if (calls_.size() < most_steps_noted && calls_.insert(key_of(step.place)).second)
        diagnostic_.notes.push_back(note_for(step));
    }
  }

  void add(const Finding& finding, const Verdict& verdict) {
    if (!finding.place || !statements_.insert(finding.statement).second) return;
    ++diagnostic_.count;
    if (!diagnostic_.fixes.empty()) {
      const std::vector<Fix> fixes = written_fixes(inquiry_, finding, verdict);
      std::erase_if(diagnostic_.fixes, [&](const Fix& fix) {
        return std::ranges::none_of(fixes, [&](const Fix& other) { return same_edits(fix, other); });
      });
    }
    if (calls_noted_ == most_calls_noted) return;
    for (const OriginStep& step : inquiry_.origins.steps_to(verdict.span)) {
      if (!calls_.insert(key_of(step.place)).second) continue;
      diagnostic_.notes.push_back(note_for(step));
      ++calls_noted_;
      return;
    }
  }

  Diagnostic finish() { return std::move(diagnostic_); }

 private:
  Inquiry& inquiry_;
  Diagnostic diagnostic_;
  std::set<Span> statements_;
  std::set<PlaceKey> calls_;
  size_t calls_noted_ = 1;
};

}  // namespace

std::vector<Diagnostic> attribute(Inquiry& inquiry, const std::vector<Finding>& findings) {
  const std::vector<Verdict> verdicts = assign_blame(inquiry, findings);
  std::vector<Merger> mergers;
  std::map<std::tuple<PlaceKey, std::string_view, std::string_view>, size_t> merger_by_place;
  for (size_t index = 0; index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    const std::string_view own_message = finding.place ? std::string_view() : finding.message;
    const auto [entry, is_new] =
        merger_by_place.try_emplace({key_of(verdicts[index].place), finding.rule, own_message}, mergers.size());
    if (is_new) {
      mergers.emplace_back(inquiry, finding, verdicts[index]);
    } else {
      mergers[entry->second].add(finding, verdicts[index]);
    }
  }
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(mergers.size());
  for (Merger& merger : mergers) diagnostics.push_back(merger.finish());
  return diagnostics;
}

}  // namespace gfxasm
