#include "diagnose/attribution.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/utf8.h"
#include "diagnose/blame.h"
#include "diagnose/written_edits.h"

namespace gfxasm {
namespace {

constexpr size_t most_calls_noted = 4;
constexpr size_t most_steps_noted = 6;
constexpr size_t longest_quotation = 160;
constexpr size_t longest_message = 2000;

std::string quotation(std::string_view text) {
  return text.size() <= longest_quotation ? std::string(text) : std::string(text.substr(0, longest_quotation)) + "...";
}

/// A message can quote a name of any length. Its two ends say what is wrong.
std::string shortened(const std::string& message) {
  if (message.size() <= longest_message) return message;
  return printable(message.substr(0, longest_quotation) + "..." + message.substr(message.size() - longest_quotation));
}

Note note_for(const OriginStep& step) {
  if (step.kind == BufferKind::File) return {step.place, "included from here"};
  if (step.kind == BufferKind::Macro) return {step.place, formatted("in this call of '{}'", step.name)};
  return {step.place, formatted("in round {} of this '{}'", step.iteration + 1, step.name)};
}

bool same_edit(const Edit& left, const Edit& right) {
  return left.place == right.place && left.text == right.text;
}

/// Two edits of one argument become one. False if they differ, or if any others overlap.
bool keep_distinct_edits(Fix& fix) {
  std::ranges::stable_sort(fix.edits, {},
                           [](const Edit& edit) { return std::tie(edit.place.file->path(), edit.place.range); });
  fix.edits.erase(std::ranges::unique(fix.edits, same_edit).begin(), fix.edits.end());
  const auto clash = [](const Edit& left, const Edit& right) {
    return left.place.file == right.place.file && left.place.range.overlaps(right.place.range);
  };
  return std::ranges::adjacent_find(fix.edits, clash) == fix.edits.end();
}

std::vector<Fix> written_fixes(WrittenEdits& edits, const Finding& finding) {
  std::vector<Fix> fixes;
  for (const SpanFix& proposed : finding.fixes) {
    Fix fix{proposed.title, proposed.safety};
    for (const SpanEdit& edit : proposed.edits) {
      if (std::optional<Edit> written = edits.of(edit)) fix.edits.push_back(std::move(*written));
    }
    if (fix.edits.size() == proposed.edits.size() && keep_distinct_edits(fix)) fixes.push_back(std::move(fix));
  }
  return fixes;
}

/// Gathers the findings that land on one place.
class Merger {
 public:
  Merger(Inquiry& inquiry, WrittenEdits& edits, const Finding& finding, const Verdict& verdict)
      : inquiry_(inquiry), edits_(edits) {
    diagnostic_ = {.place = verdict.place,
                   .severity = finding.severity,
                   .rule = finding.rule,
                   .message = shortened(finding.message),
                   .fixes = written_fixes(edits, finding),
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
      const std::vector<Fix> fixes = written_fixes(edits_, finding);
      std::erase_if(diagnostic_.fixes, [&](const Fix& fix) {
        return std::ranges::none_of(
            fixes, [&](const Fix& other) { return std::ranges::equal(fix.edits, other.edits, same_edit); });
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
  WrittenEdits& edits_;
  Diagnostic diagnostic_;
  std::set<Span> statements_;
  std::set<PlaceKey> calls_;
  size_t calls_noted_ = 1;
};

}  // namespace

std::vector<Diagnostic> attribute(Inquiry& inquiry, const std::vector<Finding>& findings) {
  const std::vector<Verdict> verdicts = assign_blame(inquiry, findings);
  WrittenEdits edits(inquiry, findings);
  std::vector<Merger> mergers;
  std::map<std::tuple<PlaceKey, std::string_view, std::string_view>, size_t> merger_by_place;
  for (size_t index = 0; index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    const std::string_view own_message = finding.place ? std::string_view() : finding.message;
    const auto [entry, is_new] =
        merger_by_place.try_emplace({key_of(verdicts[index].place), finding.rule, own_message}, mergers.size());
    if (is_new) {
      mergers.emplace_back(inquiry, edits, finding, verdicts[index]);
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
