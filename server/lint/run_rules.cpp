#include "lint/run_rules.h"

#include <algorithm>

#include "lint/registry.h"

namespace gfxasm {
namespace {

bool is_off(const Rule& rule, const Settings& settings) {
  const auto chosen = settings.rules.find(std::string(rule.id));
  return chosen != settings.rules.end() && !chosen->second.value;
}

}  // namespace

std::vector<Finding> run_rules(Inquiry& inquiry, const Settings& settings, Purpose purpose) {
  std::vector<Finding> findings;
  for (const Rule* rule : all_rules()) {
    if (rule->check == nullptr || is_off(*rule, settings) || inquiry.stop.stop_requested()) continue;
    const Severity severity = rule->severity_under != nullptr ? rule->severity_under(settings) : rule->severity;
    if (purpose == Purpose::Object && severity != Severity::Error) continue;
    for (Finding& finding : rule->check(inquiry, settings)) {
      finding.rule = rule->id;
      finding.severity = std::max(finding.severity, severity);
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

}  // namespace gfxasm
