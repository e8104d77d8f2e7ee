#include "diagnose/faults.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/cascades.h"
#include "diagnose/fault_place.h"
#include "diagnose/refusals/refusals.h"

namespace gfxasm {
namespace {

/// LLVM's message in the form of ours: no capital and no full stop.
std::string tidied(std::string_view message) {
  std::string text(trimmed(message));
  if (text.ends_with('.') || text.ends_with('!')) text.pop_back();
  if (text.size() > 1 && std::islower(static_cast<unsigned char>(text[1])) != 0) text[0] = lower_case(text)[0];
  return text;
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

/// True if the fault is that a name in the statement has no value.
bool explain_undefined_name(Inquiry& inquiry, const Fault& fault, Finding& finding) {
  const Program& program = inquiry.program;
  const std::string_view message = program.string(fault.message);
  if (message == "directional label undefined" || message.starts_with("undefined label '.Ltmp")) {
    finding.rule = "undefined-symbol";
    const std::string_view name = program.text(finding.place);
    finding.message = formatted("there is no label '{}:' {} '{}'", name.substr(0, name.size() - 1),
                                name.ends_with('b') ? "before" : "after", name);
    return true;
  }
  if (fault.kind != FaultKind::Layout && !contains(message, "absolute expression")) return false;
  const auto is_lacking = [&](const SymbolUse* use) {
    return use->role == UseRole::Expression && use->state == UseState::Undefined &&
           (fault.kind != FaultKind::Layout || !program.symbols[use->symbol].is_defined);
  };
  std::span<const SymbolUse* const> uses = inquiry.uses.uses_in(finding.place);
  if (std::ranges::none_of(uses, is_lacking)) uses = inquiry.uses.uses_in(fault.statement);
  const auto found = std::ranges::find_if(uses, is_lacking);
  if (found == uses.end()) return false;

  const Symbol& symbol = program.symbols[(*found)->symbol];
  const std::string_view name = program.string(symbol.name);
  finding.place = (*found)->span;
  finding.rule = "undefined-symbol";
  if (symbol.first_definition == no_index) {
    finding.message =
        formatted("{} '{}' is not defined", message.starts_with("undefined label") ? "label" : "symbol", name);
  } else {
    finding.message = formatted("'{}' is not defined yet, and its value is needed here", name);
    finding.notes.push_back({program.definitions[symbol.first_definition].span, "it is defined here, later"});
  }
  return true;
}

void explain_redefinition(const Program& program, const Fault& fault, Finding& finding) {
  const std::string_view name = quoted_name(program.string(fault.message));
  finding.rule = "duplicate-definition";
  finding.blame = Blame::Body;
  if (program.text(finding.place) != name && program.text(fault.statement).starts_with(name)) {
    finding.place.range = TextRange::between(fault.statement.range.begin, fault.statement.range.begin + name.size());
  }
  const auto symbol =
      std::ranges::find(program.symbols, name, [&](const Symbol& each) { return program.string(each.name); });
  if (symbol == program.symbols.end() || symbol->first_definition == no_index) return;
  if (const Span first = program.definitions[symbol->first_definition].span)
    finding.notes.push_back({first, "it is first defined here"});
}

Finding explain(Inquiry& inquiry, const Fault& fault) {
  const Program& program = inquiry.program;
  const std::string_view message = program.string(fault.message);
  Finding finding{.place = fault.statement ? part_at_fault(program, fault) : Span{},
                  .statement = fault.statement,
                  .severity = fault.is_error() ? Severity::Error : Severity::Warning,
                  .message = tidied(message)};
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
      on_statement("limit-exceeded", Blame::Body);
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
  if (!fault.statement || explain_undefined_name(inquiry, fault, finding)) return finding;
  if (message.ends_with("already defined") || message.starts_with("redefinition of"))
    explain_redefinition(program, fault, finding);
  return finding;
}

Finding unchecked_notice(std::string rule, std::string message) {
  return {.severity = Severity::Info,
          .rule = std::move(rule),
          .message = std::move(message),
          .leaves_code_unchecked = true};
}

}  // namespace

std::vector<Finding> explain_faults(Inquiry& inquiry, Context context) {
  const Program& program = inquiry.program;
  std::vector<Finding> findings;
  std::vector<Refusal> refusals;
  Cascades cascades(inquiry, context);
  bool has_passed_over_any = false;
  for (const Fault& unplaced : program.faults) {
    for (const Fault& placed : placed_faults(program, unplaced)) {
      const Fault fault = cascades.traced_to_root(placed);
      if (cascades.follows_from_earlier(fault)) {
        has_passed_over_any = true;
      } else {
        if (fault.kind == FaultKind::Instruction && fault.statement == placed.statement)
          refusals.push_back({fault, findings.size()});
        findings.push_back(explain(inquiry, fault));
      }
    }
  }
  explain_refusals(inquiry, refusals, findings);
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
