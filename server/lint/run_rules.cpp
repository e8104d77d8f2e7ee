#include "lint/run_rules.h"

#include <algorithm>

#include "base/format.h"
#include "lint/registry.h"
#include "program/limits.h"

namespace gfxasm {
namespace {

Severity natural_severity(const Rule& rule, const Settings& settings) {
  return rule.severity_under != nullptr ? rule.severity_under(settings) : rule.severity;
}

std::optional<Severity> severity_by_settings(const std::string& rule, Severity natural, const Settings& settings) {
  const auto chosen = settings.rules.find(rule);
  const bool is_chosen = chosen != settings.rules.end();
  const std::optional<Severity> severity = is_chosen ? chosen->second.value : natural;
  if (settings.selected_rules.empty() || (is_chosen && chosen->second.source == SettingSource::Option)) return severity;
  if (std::ranges::count(settings.selected_rules, rule) == 0) return std::nullopt;
  // Who asks for a rule by name wants to see it, though it be off or a hint.
  return std::min(severity.value_or(natural), Severity::Info);
}

Finding flood_of(const Rule& rule, const Finding& first_left_out) {
  return {.place = first_left_out.statement,
          .statement = first_left_out.statement,
          .rule = "limit-exceeded",
          .message = formatted("the findings of '{}' pass the limit of {} here, and the rest are left out", rule.id,
                               limits::faults),
          .blame = Blame::Body,
          .leaves_code_unchecked = true};
}

}  // namespace

std::optional<Severity> chosen_severity(const std::string& rule, Severity natural, const Settings& settings,
                                        Purpose purpose) {
  const std::optional<Severity> severity = severity_by_settings(rule, natural, settings);
  if (!severity || (severity == Severity::Hint && purpose != Purpose::Editor)) return std::nullopt;
  // A strict linter setting must not keep an object from being built.
  return purpose == Purpose::Object ? std::max(*severity, natural) : *severity;
}

bool is_shown(const Rule& rule, const Settings& settings, Purpose purpose) {
  return chosen_severity(std::string(rule.id), natural_severity(rule, settings), settings, purpose).has_value();
}

std::vector<Finding> run_rules(Inquiry& inquiry, flow::Flow& flow, const Settings& settings, Purpose purpose) {
  std::vector<Finding> findings;
  for (const Rule* rule : all_rules()) {
    if ((rule->check == nullptr && rule->check_flow == nullptr) || !is_shown(*rule, settings, purpose) ||
        inquiry.stop.stop_requested())
      continue;
    const Severity severity = natural_severity(*rule, settings);
    if (purpose == Purpose::Object && (rule->severity_under == nullptr || severity != Severity::Error)) continue;
    std::vector<Finding> own =
        rule->check != nullptr ? rule->check(inquiry, settings) : rule->check_flow(inquiry, flow, settings);
    // Correct code can have any number of hints.
    if (own.size() > limits::faults && std::max(own[limits::faults].severity, severity) <= Severity::Warning) {
      findings.push_back(flood_of(*rule, own[limits::faults]));
      own.resize(limits::faults);
    }
    for (Finding& finding : own) {
      finding.rule = rule->id;
      finding.severity = std::max(finding.severity, severity);
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

}  // namespace gfxasm
