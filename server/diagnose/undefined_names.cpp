#include "diagnose/undefined_names.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/numeric_labels.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/fix_check.h"
#include "isa/modifiers.h"
#include "isa/register_names.h"

namespace gfxasm {
namespace {

constexpr int deepest_definition = 16;
/// Each search reads every symbol, and no more diagnostics than this are shown.
constexpr size_t most_searches = 500;

/// "v1", "ttmp4", "v2.h".
bool is_numbered_register(std::string_view name) {
  if (name.ends_with(".l") || name.ends_with(".h")) name.remove_suffix(2);
  const std::string_view file = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return file.size() < name.size() && (file == "v" || file == "s" || file == "a" || file == "acc" || file == "ttmp");
}

/// The register that `name` is but for its case, or for a letter that looks like a digit.
std::optional<std::string> register_meant_by(std::string_view name) {
  std::string meant = lower_case(name);
  if (meant.size() > 1 && meant.size() < 5 && !is_numbered_register(meant)) {
    std::ranges::replace(meant, 'o', '0');
    std::ranges::replace(meant, 'l', '1');
  }
  return is_numbered_register(meant) && meant != name ? std::optional(meant) : std::nullopt;
}

void explain_late_definition(const Program& program, const SymbolUse& use, Finding& finding) {
  finding.place = use.span;
  finding.rule = "undefined-symbol";
  finding.message = formatted("'{}' is not defined yet, and its value is needed here", program.text(use.span));
  finding.notes.push_back(
      {program.definitions[program.symbols[use.symbol].first_definition].span, "it is defined here, later"});
}

void explain_numeric_label(std::string_view name, Finding& finding) {
  finding.rule = "undefined-symbol";
  finding.message = formatted("there is no label '{}:' {} '{}'", name.substr(0, name.size() - 1),
                              name.ends_with('b') ? "before" : "after", name);
}

}  // namespace

std::set<std::string_view> names_in_doubt(const Program& program, UseIndex& uses) {
  std::set<std::string_view> names;
  for (const Fault& fault : program.faults) {
    if (!fault.statement || !fault.is_error() || fault.kind == FaultKind::RequestedError) continue;
    // An instruction that lacks a number was read as one, and defines nothing.
    if (fault.kind == FaultKind::Instruction && contains(program.string(fault.message), "absolute expression"))
      continue;
    const std::string_view text = program.buffer_text(fault.statement.buffer);
    for (Offset at = fault.statement.range.begin; at < fault.statement.range.end; at = word_from(text, at).end + 1) {
      const TextRange word = word_from(text, at);
      if (!word.empty() && uses.uses_in({fault.statement.buffer, word}).empty()) names.insert(word.in(text));
    }
  }
  return names;
}

const SymbolUse* UndefinedNames::undefined_in(Index definition, int depth) {
  const SymbolDefinition& defined = program_.definitions[definition];
  if (defined.kind != DefinitionKind::Expression || !defined.span || depth > deepest_definition) return nullptr;
  const auto [entry, is_new] = undefined_by_definition_.try_emplace(definition, nullptr);
  if (!is_new) return entry->second;
  for (const SymbolUse* const use : inquiry_.uses.uses_in(statement_around(program_, defined.span))) {
    if (use->state == UseState::Value) continue;
    const SymbolUse* const found = !program_.symbols[use->symbol].is_defined ? use
                                   : use->definition != no_index             ? undefined_in(use->definition, depth + 1)
                                                                             : nullptr;
    if (found != nullptr) return entry->second = found;
  }
  return nullptr;
}

const SymbolUse* UndefinedNames::undefined_behind(const SymbolUse& use) {
  if (use.role != UseRole::Expression || use.state == UseState::Value) return nullptr;
  if (!program_.symbols[use.symbol].is_defined) return &use;
  return use.definition == no_index ? nullptr : undefined_in(use.definition, 0);
}

bool UndefinedNames::is_retired(const SymbolUse& use) {
  if (use.definition == no_index || use.definition == program_.symbols[use.symbol].first_definition) return false;
  if (use.state == UseState::Value) return use.value == retired_alias_value;
  const SymbolUse* const undefined = undefined_behind(use);
  return undefined != nullptr && lower_case(program_.symbol_name(undefined->symbol)).starts_with("undef");
}

bool UndefinedNames::is_tested(Index symbol) {
  if (is_tested_.empty()) {
    is_tested_.resize(program_.symbols.size());
    for (const SymbolUse& use : program_.uses) {
      if (use.role == UseRole::Test) is_tested_[use.symbol] = true;
    }
  }
  return is_tested_[symbol];
}

std::optional<std::string> UndefinedNames::nearest(const SymbolUse& use, Wanted wanted) {
  if (const auto known = nearest_by_symbol_.find({use.symbol, wanted}); known != nearest_by_symbol_.end())
    return known->second;
  if (nearest_by_symbol_.size() == most_searches) return std::nullopt;
  const std::string_view name = program_.symbol_name(use.symbol);
  NearestName search(name);
  for (const Symbol& symbol : program_.symbols) {
    if (symbol.first_definition == no_index) continue;
    const bool is_label = program_.definitions[symbol.first_definition].kind == DefinitionKind::Label;
    if (wanted == Wanted::Operand || is_label == (wanted == Wanted::Label))
      search.consider(program_.string(symbol.name));
  }
  std::optional<std::string> best;
  if (wanted == Wanted::Operand) {
    for (const isa::SpecialRegister& special : isa::special_registers(program_.target)) search.consider(special.name);
    best = register_meant_by(name);
  }
  return nearest_by_symbol_[{use.symbol, wanted}] = best ? best : search.best();
}

Finding UndefinedNames::describe_retired(const SymbolUse& use, Span statement) {
  Finding finding{.place = use.span,
                  .statement = statement,
                  .rule = "undefined-symbol",
                  .message = formatted("the alias '{}' was retired before this line, so its register is not defined",
                                       program_.symbol_name(use.symbol))};
  if (const Span retirement = program_.definitions[use.definition].span)
    finding.notes.push_back({retirement, "it is retired here"});
  return finding;
}

Finding UndefinedNames::describe(const SymbolUse& use, Span statement, Wanted wanted, std::string_view consequence) {
  if (is_retired(use)) return describe_retired(use, statement);
  const SymbolUse& undefined = *undefined_behind(use);
  Finding finding{.place = undefined.span, .statement = statement, .rule = "undefined-symbol"};
  if (&undefined != &use) {
    wanted = Wanted::Number;
    finding.statement = statement_around(program_, undefined.span);
    finding.notes.push_back({use.span, formatted("so '{}' has no value here", program_.symbol_name(use.symbol))});
  }
  const bool is_parameter = is_tested(undefined.symbol);
  const std::optional<std::string> meant = is_parameter ? std::nullopt : nearest(undefined, wanted);
  finding.message = formatted("{} '{}' is not defined{}{}", wanted == Wanted::Label ? "label" : "symbol",
                              program_.symbol_name(undefined.symbol), consequence, did_you_mean(meant));
  if (is_parameter) finding.message += "; the file tests for it, so give it a value with -D or 'define'";
  if (meant) finding.fixes.push_back(rewriting(undefined.span, *meant));
  return finding;
}

/// LLVM reads a misspelt modifier as a symbol too, and that has a better explanation.
bool UndefinedNames::is_misspelt_operand(const SymbolUse& use, const Fault& fault) {
  const std::string_view message = program_.string(fault.message);
  const std::string_view name = program_.symbol_name(use.symbol);
  if (!message.starts_with("invalid operand") && !message.starts_with("operands are not valid")) return false;
  const std::optional<std::string> meant = undefined_behind(use) == &use ? nearest(use, Wanted::Operand) : std::nullopt;
  const auto is_near = [&](std::string_view modifier) { return edit_distance(name, modifier, 1) <= 1; };
  return meant && (equal_ignoring_case(*meant, name) || std::ranges::none_of(isa::modifier_names(), is_near));
}

bool UndefinedNames::explain_use(const SymbolUse& use, const Fault& fault, Finding& finding) {
  if (use.role != UseRole::Expression) return false;
  const std::string_view message = program_.string(fault.message);
  const bool needs_number = contains(message, "absolute expression");
  const bool is_index = program_.buffer_text(use.span.buffer).substr(0, use.span.range.begin).ends_with('[');
  if (is_retired(use) && (use.state != UseState::Value || is_index)) {
    finding = describe_retired(use, fault.statement);
  } else if (const SymbolUse* const undefined = undefined_behind(use);
             undefined != nullptr && (needs_number || fault.kind == FaultKind::Layout ||
                                      (undefined != &use && finding.place.contains(use.span)))) {
    const Wanted wanted = message.starts_with("undefined label") ? Wanted::Label
                          : needs_number                         ? Wanted::Number
                                                                 : Wanted::Operand;
    finding = describe(use, fault.statement, wanted);
  } else if (is_misspelt_operand(use, fault)) {
    finding = describe(use, fault.statement, Wanted::Operand);
  } else if (needs_number && use.state == UseState::Undefined &&
             program_.symbols[use.symbol].first_definition != no_index) {
    explain_late_definition(program_, use, finding);
  } else {
    return false;
  }
  return true;
}

void UndefinedNames::explain_operand(const Fault& fault, Finding& finding) {
  if (finding.rule != "invalid-operand" && finding.rule != "unsupported-literal" &&
      finding.rule != "wrong-encoding-suffix")
    return;
  for (const SymbolUse* const use : inquiry_.uses.uses_in(fault.statement)) {
    const Symbol& symbol = program_.symbols[use->symbol];
    if (use->state != UseState::Undefined || symbol.is_declared || !use->span.range.touches(fault.offset)) continue;
    if (undefined_behind(*use) == use) {
      finding = describe(*use, fault.statement, Wanted::Number, ", and its value is needed here");
      finding.fixes.clear();
    } else if (symbol.first_definition != no_index &&
               program_.definitions[symbol.first_definition].kind == DefinitionKind::Constant) {
      finding = {.statement = fault.statement};
      explain_late_definition(program_, *use, finding);
    }
  }
}

bool UndefinedNames::explain(const Fault& fault, Finding& finding) {
  const std::string_view message = program_.string(fault.message);
  const std::string_view part = program_.text(finding.place);
  if (message == "directional label undefined" || message.starts_with("undefined label '.Ltmp")) {
    if (const std::vector<TextRange> references = numeric_label_references(part); references.size() == 1) {
      explain_numeric_label(references[0].in(part), finding);
      return true;
    }
  }
  if (!fault.is_error()) return false;
  for (const Span span : {finding.place, fault.statement}) {
    for (const SymbolUse* const use : inquiry_.uses.uses_in(span)) {
      if (explain_use(*use, fault, finding)) return true;
    }
  }
  return false;
}

}  // namespace gfxasm
