#include "diagnose/faults.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/branches.h"
#include "diagnose/cascades.h"
#include "diagnose/deaths.h"
#include "diagnose/descriptor_faults.h"
#include "diagnose/fault_place.h"
#include "diagnose/fix_check.h"
#include "diagnose/llvm_words.h"
#include "diagnose/metadata_faults.h"
#include "diagnose/redefinitions.h"
#include "diagnose/refusals/refusals.h"
#include "diagnose/stray_characters.h"
#include "diagnose/undefined_names.h"
#include "diagnose/unknown_directives.h"

namespace gfxasm {
namespace {

bool lacks_value(std::string_view message) {
  return message.ends_with("relocatable expression") || contains(message, "absolute expression") ||
         message.ends_with("does not come to a number") || message.starts_with("invalid operand");
}

std::string_view rule_of_refusal(std::string_view message, bool is_at_mnemonic) {
  if (message.starts_with("invalid instruction")) return "unknown-instruction";
  if (message.starts_with("too few operands")) return "operand-count";
  if (message.starts_with("expected a") || contains(message, "token") || contains(message, "invalid character"))
    return "invalid-syntax";
  return is_at_mnemonic && !message.starts_with("operands") ? "unsupported-instruction" : "invalid-operand";
}

void explain_unclosed_block(const Program& program, const Fault& fault, Finding& finding) {
  const std::string_view message = program.string(fault.message);
  const std::string_view statement = program.text(fault.statement);
  const std::string_view closing = quoted_name(message) == ".endmacro" ? ".endm" : quoted_name(message);
  finding.place = fault.statement;
  finding.rule = "unclosed-block";
  finding.blame = Blame::Body;
  if (message.starts_with("no matching")) {
    finding.message = formatted("this '{}' is never closed by '{}'", word_from(statement, 0).in(statement), closing);
  }
}

/// The fault in LLVM's words, under the rule that it belongs to.
Finding restated(const Program& program, const Fault& fault) {
  const std::string_view message = program.string(fault.message);
  Finding finding{.place = fault.statement ? part_at_fault(program, fault) : Span{},
                  .statement = fault.statement,
                  .severity = fault.is_error() ? Severity::Error : Severity::Warning,
                  .message = in_plain_words(message)};
  const auto on_statement = [&](std::string rule, Blame blame) {
    finding.place = fault.statement;
    finding.rule = std::move(rule);
    finding.blame = blame;
  };
  switch (fault.kind) {
    case FaultKind::RequestedError:
    case FaultKind::RequestedWarning:
      on_statement(fault.is_error() ? "error-directive" : "warning-directive", Blame::Call);
      finding.message = message;
      return finding;
    case FaultKind::Crash: on_statement("assembler-crash", Blame::BodyOrArgument); return finding;
    case FaultKind::Timeout: on_statement("assembler-timeout", Blame::BodyOrArgument); return finding;
    case FaultKind::Limit:
      on_statement("limit-exceeded", Blame::BodyOrArgument);
      finding.leaves_code_unchecked = true;
      return finding;
    case FaultKind::UnclosedBlock: explain_unclosed_block(program, fault, finding); return finding;
    case FaultKind::Include: finding.rule = "missing-include"; return finding;
    case FaultKind::Warning: finding.rule = "assembler-warning"; return finding;
    case FaultKind::MetadataSyntax:
      finding.message = "the metadata is not valid YAML: " + finding.message;
      [[fallthrough]];
    case FaultKind::MetadataContent: finding.rule = "invalid-metadata"; return finding;
    case FaultKind::Descriptor: finding.rule = "invalid-descriptor"; break;
    case FaultKind::Layout:
      finding.rule = message.starts_with("branch size") ? "branch-out-of-range" : "invalid-expression";
      break;
    case FaultKind::Statement:
      finding.rule = message == "unknown directive" ? "unknown-directive" : "invalid-statement";
      break;
    case FaultKind::Instruction:
      finding.rule = rule_of_refusal(message, fault.offset == fault.statement.range.begin);
      break;
  }
  return finding;
}

class Explainer {
 public:
  explicit Explainer(Inquiry& inquiry)
      : inquiry_(inquiry), undefined_names_(inquiry), redefinitions_(inquiry), symbols_(inquiry.program) {}

  /// `met` is the statement that the assembler refused, from which `fault` may have been traced to another.
  void add(const Fault& fault, Span met) {
    Finding finding = restated(inquiry_.program, fault);
    if (fault.kind == FaultKind::MetadataContent) {
      std::vector<Finding> keys = explain_metadata_content(inquiry_.program, fault.statement);
      std::ranges::move(keys, std::back_inserter(findings_));
      if (!keys.empty()) return;
    } else if (fault.statement) {
      find_cause(fault, finding);
    }
    if (fault.kind == FaultKind::Instruction && finding.statement == met)
      refusals_.push_back({fault, findings_.size()});
    findings_.push_back(std::move(finding));
  }

  bool uses_retired_alias(const Fault& fault) {
    return fault.statement && std::ranges::any_of(inquiry_.uses.uses_in(fault.statement), [&](const SymbolUse* use) {
             return undefined_names_.is_retired(*use);
           });
  }

  std::vector<Finding> finish() {
    keep_fixes_that_assemble(inquiry_, findings_);
    explain_refusals(inquiry_, refusals_, findings_);
    for (const Refusal& refusal : refusals_)
      undefined_names_.explain_operand(refusal.fault, findings_[refusal.finding]);
    return std::move(findings_);
  }

 private:
  void find_cause(const Fault& fault, Finding& finding) {
    const FaultKind kind = fault.kind;
    if (kind == FaultKind::Crash || kind == FaultKind::Timeout)
      return explain_death(inquiry_.program, symbols_, fault, finding);
    const bool is_unread =
        kind == FaultKind::Instruction || kind == FaultKind::Statement || kind == FaultKind::Descriptor;
    if ((is_unread || kind == FaultKind::MetadataSyntax) && explain_stray_character(inquiry_.program, finding)) return;
    if (!is_unread && kind != FaultKind::Layout) return;
    if (undefined_names_.explain(fault, finding) || redefinitions_.explain(fault, finding)) return;
    if (lacks_value(inquiry_.program.string(fault.message)) &&
        explain_division_by_zero(inquiry_.program, symbols_, finding)) {
      return;
    }
    if (kind == FaultKind::Descriptor) {
      explain_descriptor_fault(inquiry_, fault, finding);
    } else if (finding.rule == "unknown-directive") {
      explain_unknown_directive(inquiry_.program, finding);
    } else if (finding.rule == "branch-out-of-range") {
      explain_far_branch(inquiry_, finding);
    }
  }

  Inquiry& inquiry_;
  UndefinedNames undefined_names_;
  Redefinitions redefinitions_;
  SymbolIndex symbols_;
  std::vector<Finding> findings_;
  std::vector<Refusal> refusals_;
};

Finding unchecked_notice(std::string rule, std::string message) {
  return {.severity = Severity::Info,
          .rule = std::move(rule),
          .message = std::move(message),
          .leaves_code_unchecked = true};
}

}  // namespace

std::vector<Finding> explain_faults(Inquiry& inquiry, Context context) {
  const Program& program = inquiry.program;
  Explainer explainer(inquiry);
  Cascades cascades(inquiry, context);
  FaultPlacer placer(program);
  bool has_passed_over_any = false;
  for (const Fault& unplaced : program.faults) {
    for (const Fault& placed : placer.placed(unplaced)) {
      // Retiring an alias is no mistake, but using it afterwards is.
      const Fault fault = explainer.uses_retired_alias(placed) ? placed : cascades.traced_to_root(placed);
      if (cascades.follows_from_earlier(fault)) {
        has_passed_over_any = true;
      } else {
        explainer.add(fault, placed.statement);
      }
    }
  }
  std::vector<Finding> findings = explainer.finish();
  if (program.extent == Extent::Stopped && !findings.empty()) {
    findings.back().message += "; what follows was not checked";
    findings.back().leaves_code_unchecked = true;
  }
  if (context == Context::Fragment && has_passed_over_any) {
    findings.push_back(unchecked_notice("fragment",
                                        "this file uses names that it does not define, so only part of it was "
                                        "checked; check a file that includes it"));
  }
  return findings;
}

}  // namespace gfxasm
