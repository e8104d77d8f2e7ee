#pragma once

#include "diagnose/finding.h"
#include "lint/check.h"
#include "lint/rule.h"

namespace gfxasm {

/// What the settings make of a finding that would have the severity `natural`. Nothing if it is not to be shown.
std::optional<Severity> chosen_severity(const std::string& rule, Severity natural, const Settings& settings,
                                        Purpose purpose);

/// False if nothing that the rule finds would be shown, so that its check is not run.
bool is_shown(const Rule& rule, const Settings& settings, Purpose purpose);

/// The findings of every rule that has a check and is shown. For an object, only of those that the settings make part
/// of the assembler's language, as `true16` does.
std::vector<Finding> run_rules(Inquiry& inquiry, flow::Flow& flow, const Settings& settings, Purpose purpose);

}  // namespace gfxasm
