#include "cli/summary.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::cli {
namespace {

struct RuleTally {
  std::string_view rule;
  Severity severity = Severity::Error;
  size_t findings = 0;
  std::set<std::string_view> files;
};

std::vector<RuleTally> tally_rules(const std::vector<FileReport>& reports) {
  std::map<std::pair<Severity, std::string_view>, RuleTally> by_rule;
  for (const MergedDiagnostic& each : merged(reports, SharedNotices::ForEachFile)) {
    const Diagnostic& diagnostic = *each.diagnostic;
    RuleTally& tally =
        by_rule.try_emplace({diagnostic.severity, diagnostic.rule}, RuleTally{diagnostic.rule, diagnostic.severity})
            .first->second;
    ++tally.findings;
    tally.files.insert(diagnostic.place.file->path());
  }
  std::vector<RuleTally> tallies;
  tallies.reserve(by_rule.size());
  for (auto& [key, tally] : by_rule) tallies.push_back(std::move(tally));
  std::ranges::stable_sort(tallies, std::greater(), &RuleTally::findings);
  return tallies;
}

}  // namespace

std::string summary_of(const std::vector<FileReport>& reports, size_t hidden_by_baseline) {
  std::set<std::string_view> files;
  std::set<std::string_view> unchecked;
  for (const FileReport& report : reports) {
    files.insert(report.path);
    if (report.is_unchecked()) unchecked.insert(report.path);
  }
  const std::vector<MergedDiagnostic> diagnostics = merged(reports);
  std::vector<std::string> parts;
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    const auto count = std::ranges::count(diagnostics, severity,
                                          [](const MergedDiagnostic& each) { return each.diagnostic->severity; });
    if (count > 0) parts.push_back(counted(count, name_of(severity)));
  }
  if (!unchecked.empty()) parts.push_back(formatted("{} not checked in full", counted(unchecked.size(), "file")));
  if (hidden_by_baseline > 0 && parts.empty()) parts.emplace_back("nothing new");
  if (hidden_by_baseline > 0) parts.push_back(formatted("{} in the baseline", counted(hidden_by_baseline, "finding")));
  return formatted("{}: {}", counted(files.size(), "file"), parts.empty() ? "clean" : joined(parts, ", "));
}

std::string summary_by_rule(const std::vector<FileReport>& reports) {
  const std::vector<RuleTally> tallies = tally_rules(reports);
  size_t rule_width = 0;
  for (const RuleTally& tally : tallies) rule_width = std::max(rule_width, tally.rule.size());
  std::string table;
  for (const RuleTally& tally : tallies) {
    table += formatted("{:>6}  {:<7}  {:<{}}  in {}\n", tally.findings, name_of(tally.severity), tally.rule, rule_width,
                       counted(tally.files.size(), "file"));
  }
  return table;
}

}  // namespace gfxasm::cli
