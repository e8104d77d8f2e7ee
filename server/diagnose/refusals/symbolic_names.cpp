// The names and counts inside `hwreg(...)`, `sendmsg(...)`, `vmcnt(...)` and their kin.
#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/wording.h"
#include "isa/symbolic_operands.h"

namespace gfxasm::refusals {
namespace {

using isa::OperandKind;
using isa::SymbolSet;

struct Vocabulary {
  std::string_view noun;
  std::vector<SymbolSet> sets;
};

Vocabulary vocabulary_of(OperandKind kind) {
  switch (kind) {
    case OperandKind::HardwareRegister: return {"hardware register", {SymbolSet::HardwareRegister}};
    case OperandKind::Message: return {"message or operation", {SymbolSet::Message, SymbolSet::MessageOperation}};
    case OperandKind::WaitCounters: return {"counter", {SymbolSet::WaitCounter}};
    case OperandKind::DependencyCounters: return {"counter", {SymbolSet::DependencyCounter}};
    case OperandKind::AluDelay:
      return {"delay", {SymbolSet::DelayField, SymbolSet::DelayDependency, SymbolSet::DelaySkip}};
    case OperandKind::GprIndexMode: return {"index mode", {SymbolSet::GprIndexMode}};
    case OperandKind::ExportTarget: return {"export target", {SymbolSet::ExportTarget}};
    case OperandKind::InterpolationSlot: return {"interpolation slot", {SymbolSet::InterpolationSlot}};
    default: return {};
  }
}

Vocabulary vocabulary_of(isa::ModifierSyntax syntax) {
  if (syntax == isa::ModifierSyntax::Swizzle) return {"swizzle mode", {SymbolSet::SwizzleMode}};
  if (syntax == isa::ModifierSyntax::None) return {};
  return {"buffer format", {SymbolSet::DataFormat, SymbolSet::NumberFormat, SymbolSet::UnifiedFormat}};
}

/// For `vmcnt(64)`.
void add_count(const Line& line, TextRange word, const isa::SymbolicName& counter, Causes& causes) {
  const Offset open = skip_blanks(line.text, word.end);
  if (!counter.range || line.text[open] != '(') return;
  Offset close = open + 1;
  for (int depth = 1; close < line.text.size(); ++close) {
    depth += line.text[close] == '(' ? 1 : line.text[close] == ')' ? -1 : 0;
    if (depth == 0) break;
  }
  const TextRange argument{open + 1, close};
  const std::optional<std::int64_t> count = value_of(argument.in(line.text), line.symbols);
  if (!count || counter.range->contains(*count)) return;
  Cause cause{"invalid-value", argument,
              formatted("{} is out of range: on {} '{}' takes {}", *count, line.chip(), counter.name,
                        range_text(*counter.range)),
              Evidence::Likely};
  cause.prove_by(write_instead(argument, std::to_string(std::clamp(*count, counter.range->min, counter.range->max))));
  causes.push_back(std::move(cause));
}

/// `vscnt` and `loadcnt` are waited for by instructions of their own. Empty for any other name.
std::string own_instruction(const Line& line, std::string_view counter) {
  for (const std::string& mnemonic : {formatted("s_waitcnt_{}", counter), formatted("s_wait_{}", counter)}) {
    const std::vector<const isa::Chip*> chips = isa::chips_with_mnemonic(mnemonic);
    if (chips.empty()) continue;
    return formatted("'{}' has no counter '{}', which has an instruction of its own, '{}'{}", line.clauses[0].name,
                     counter, mnemonic,
                     isa::find_instruction(line.target, mnemonic) == nullptr ? where_it_is(chips) : "");
  }
  return "";
}

/// "; it takes a, b and c": those of `all` that differ from `name` only in a number, or all if they are few.
std::string choices_for(std::string_view name, std::vector<std::string> all) {
  constexpr size_t most_listed = 12;
  const auto is_unlike = [&](const std::string& each) { return without_number(each) != without_number(name); };
  if (!std::ranges::all_of(all, is_unlike)) std::erase_if(all, is_unlike);
  std::erase_if(all, [](const std::string& each) { return each.ends_with("_sat"); });
  return all.empty() || all.size() > most_listed ? "" : "; it takes " + listed(all, "and");
}

void add_name(const Line& line, TextRange word, const Vocabulary& vocabulary, Causes& causes) {
  const std::string_view name = word.in(line.text);
  std::vector<const isa::Chip*> chips;
  std::vector<std::string> all;
  for (const SymbolSet set : vocabulary.sets) {
    if (const auto* known = isa::find_symbolic_name(line.target, set, name))
      return add_count(line, word, *known, causes);
    if (chips.empty()) chips = isa::chips_with_symbolic_name(set, name);
    for (const isa::SymbolicName& each : isa::symbolic_names(line.target, set)) all.emplace_back(each.name);
  }
  const std::optional<std::string> nearest = nearest_name(name, all);
  const bool is_called = line.text[skip_blanks(line.text, word.end)] == '(';
  // Any other word may be a symbol that the user forgot to define.
  if (chips.empty() && !nearest && !(is_called && word.touches(line.pointed))) return;
  Cause& cause =
      causes.emplace_back(Cause{"invalid-value", word, is_called ? own_instruction(line, name) : "", Evidence::Likely});
  if (!cause.message.empty()) return;
  if (!chips.empty()) {
    cause.message = formatted("{} has no {} '{}'{}", line.chip(), vocabulary.noun, name, where_it_is(chips));
  } else if (nearest && without_number(*nearest) != without_number(name)) {
    cause.message = formatted("unknown {} {}{}", vocabulary.noun, quoted(name), did_you_mean(nearest));
    cause.prove_by(write_instead(word, *nearest));
  } else {
    cause.message = formatted("unknown {} {}{}", vocabulary.noun, quoted(name), choices_for(name, all));
  }
}

void add_names(const Line& line, TextRange range, const Vocabulary& vocabulary, Causes& causes) {
  if (vocabulary.sets.empty()) return;
  for (Offset at = range.begin; at < range.end;) {
    const TextRange word = word_from(line.text, at);
    at = std::max(word.end, at + 1);
    const std::string name(word.in(line.text));
    if (name.empty() || is_digit(name[0]) || line.symbols.contains(name)) continue;
    if (name != "hwreg" && name != "sendmsg" && name != "gpr_idx" && name != "swizzle")
      add_name(line, word, vocabulary, causes);
  }
}

}  // namespace

void add_symbolic_causes(const Reading& reading, Causes& causes) {
  const Fit& fit = reading.best();
  for (size_t index = 0; index < fit.slots.size(); ++index) {
    const Part& part = reading.clause.operands[index];
    if (fit.slots[index] != nullptr && fit.mismatch_of(&part) == nullptr)
      add_names(reading.line, part.range, vocabulary_of(fit.slots[index]->kind), causes);
  }
  for (const Part& part : reading.clause.modifiers) {
    const isa::Modifier* const modifier = fit.form->find_modifier(part.name);
    if (modifier != nullptr && part.value)
      add_names(reading.line, *part.value, vocabulary_of(modifier->syntax), causes);
  }
}

}  // namespace gfxasm::refusals
