// Decides what of a check's findings is shown, and how gravely. docs/rules.md states the policy for users.
//
// A file that does not assemble, or was not checked in full, must never look clean by accident. So what says that code
// went unchecked is always shown, and a refusal of the assembler gives way only to a setting or a comment that names
// its rule, and then leaves a notice behind.
#pragma once

#include <map>
#include <set>

#include "diagnose/finding.h"
#include "lint/check.h"
#include "lint/suppressions.h"

namespace gfxasm {

/// Serves one file for all of its targets, since a comment that one target needs is not unused.
class Silencer {
 public:
  Silencer(SourcePtr file, const Settings& settings, Purpose purpose)
      : file_(std::move(file)), settings_(settings), purpose_(purpose) {}

  /// The diagnostics for one target, from the causes of the assembler's faults and from the rules' checks.
  std::vector<Diagnostic> diagnose(Inquiry& inquiry, std::vector<Finding> faults, std::vector<Finding> checked);

  /// Adds those of `diagnostics` that are to be shown.
  void add_shown(std::vector<Diagnostic> diagnostics, std::vector<Diagnostic>& shown);

  /// What is wrong with the comments and the rules' settings themselves. Call it after every target's `diagnose`.
  std::vector<Diagnostic> complaints_about(const Analysis& analysis);

 private:
  const FileSuppressions& suppressions_in(const SourcePtr& file);
  bool is_suppressed(const FileRange& place, std::string_view rule);
  bool is_suppressed(Inquiry& inquiry, const Finding& finding);
  std::optional<Severity> severity_of_refusal(Inquiry& inquiry, const Finding& refusal);
  std::vector<Diagnostic> diagnose_refusals(Inquiry& inquiry, std::vector<Finding> refusals);
  void excuse_what_had_no_chance(Inquiry& inquiry);
  std::vector<Diagnostic> unused_suppressions();

  SourcePtr file_;
  const Settings& settings_;
  Purpose purpose_;
  std::map<std::string, FileSuppressions> by_path_;
  /// Those that silenced something, or might have if more of the file had been checked.
  std::set<const Suppression*> needed_;
  bool has_seen_all_findings_ = true;
};

}  // namespace gfxasm
