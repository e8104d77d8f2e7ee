#include "diagnose/refusals/line.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/spelling.h"
#include "base/strings.h"

namespace gfxasm::refusals {
namespace {

std::string without_comments(std::string_view statement) {
  std::string text(statement);
  for (size_t at = text.find("/*"); at != std::string::npos; at = text.find("/*", at)) {
    for (const size_t end = skip_blanks(statement, at); at < end; ++at) text[at] = ' ';
  }
  return text;
}

/// `vmcnt(0) lgkmcnt(0)` is one operand, however its terms are separated.
bool takes_counters(const Clause& clause) {
  if (clause.resolved.forms.empty() || clause.resolved.forms[0]->operands.empty()) return false;
  const isa::OperandKind kind = clause.resolved.forms[0]->operands[0].kind;
  return kind == isa::OperandKind::WaitCounters || kind == isa::OperandKind::DependencyCounters ||
         kind == isa::OperandKind::AluDelay;
}

const std::vector<std::string_view>& every_modifier() {
  static const std::vector<std::string_view> names = isa::modifier_names();
  return names;
}

bool has_all_operands(const Clause& clause) {
  return std::ranges::all_of(clause.resolved.forms,
                             [&](const isa::Form* form) { return clause.operands.size() >= form->operands.size(); });
}

bool is_modifier(const Line& line, const Clause& clause, const Part& as_operand, const Part& as_modifier) {
  if (as_modifier.name.empty() || is_digit(as_modifier.name[0])) return false;
  const bool is_known = !modifier_spelt(as_modifier.name).empty();
  if (as_modifier.value) return read_operand(line.text, as_modifier.core, {}).kind != PartKind::Register;
  const std::string_view before = TextRange{clause.range.end, as_operand.range.begin}.in(line.text);
  const bool follows_operands = !clause.operands.empty() && !contains(before, ",");
  if (as_operand.kind == PartKind::Name)
    return is_known || follows_operands ||
           (has_all_operands(clause) && nearest_name(as_operand.name, every_modifier()));
  // `scc` is a register too, `neg(...)` is an operand, and a symbol may be called `offset`.
  return is_known && follows_operands && !contains(as_operand.text, "(");
}

void add_part(const Line& line, Clause& clause, TextRange range) {
  Part operand = read_operand(line.text, range, line.symbols);
  const Part modifier = read_modifier(line.text, range, line.symbols);
  if (is_modifier(line, clause, operand, modifier)) {
    clause.modifiers.push_back(modifier);
  } else if (takes_counters(clause) && !clause.operands.empty() && contains(operand.text, "(")) {
    clause.operands.back() = read_operand(line.text, {clause.operands.back().range.begin, range.end}, line.symbols);
  } else {
    clause.operands.push_back(operand);
  }
  clause.range.end = range.end;
}

}  // namespace

const Part* Clause::find_modifier(std::string_view modifier) const {
  const auto found = std::ranges::find(modifiers, modifier, &Part::name);
  return found == modifiers.end() ? nullptr : &*found;
}

Line::Line(std::string_view statement, const isa::Target& for_target, Symbols values, std::string_view message,
           Offset offset)
    : source(statement),
      text(without_comments(statement)),
      target(for_target),
      symbols(std::move(values)),
      refusal(message),
      pointed(offset) {
  bool expects_mnemonic = true;
  for (const TextRange range : split_statement(text, TextRange::between(0, text.size()))) {
    if (expects_mnemonic) {
      clauses.push_back({range, range, range.in(text), isa::resolve_mnemonic(target, range.in(text))});
      expects_mnemonic = false;
    } else if (range.in(text) == "::") {
      expects_mnemonic = true;
    } else {
      add_part(*this, clauses.back(), range);
    }
  }
  if (clauses.empty()) clauses.emplace_back();
}

bool Line::has_vague_refusal() const {
  return refusal == "invalid operand for instruction" || refusal.starts_with("not a valid operand") ||
         refusal.starts_with("operands are not valid") || refusal.starts_with("failed parsing operand");
}

std::string_view modifier_spelt(std::string_view name) {
  const std::vector<std::string_view>& names = every_modifier();
  if (std::ranges::binary_search(names, name)) return name;
  return name.starts_with("no") && std::ranges::binary_search(names, name.substr(2)) ? name.substr(2) : "";
}

std::optional<isa::Target> in_other_wave_size(isa::Target target) {
  if (target.chip->wave_sizes().size() < 2) return std::nullopt;
  target.wave_size = target.wave_size == 32 ? 64 : 32;
  return target;
}

}  // namespace gfxasm::refusals
