#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/descriptor_block.h"
#include "isa/directives.h"
#include "lint/cut_operands.h"
#include "lint/rule.h"
#include "lint/written_forms.h"
#include "program/assembly_order.h"
#include "program/expression.h"

namespace gfxasm::rules {
namespace {

/// A name, a number or a parenthesis, with its signs: nothing binds more tightly than a shift.
TextRange term_from(std::string_view text, Offset begin) {
  const size_t start = std::min(text.find_first_not_of("+-~! \t", begin), text.size());
  Offset end = word_from(text, start).end;
  for (int depth = 0; end < text.size() && (depth > 0 || text[end] == '('); ++end)
    depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
  return {begin, end};
}

void check_shifts(Inquiry& inquiry, Span statement, std::vector<Finding>& findings) {
  const std::string_view text = inquiry.program.text(statement);
  if (!contains(text, "<<") && !contains(text, ">>")) return;
  for (Offset at = 0; at + 2 < text.size() && text[at] != '"'; at = skip_blanks(text, at + 1)) {
    if (text.substr(at, 2) != "<<" && text.substr(at, 2) != ">>") continue;
    const Span term{statement.buffer, term_from(text, skip_blanks(text, at + 2)).shifted(statement.range.begin)};
    const std::optional<std::int64_t> count = evaluate(inquiry.program, inquiry.uses, term);
    if (!count || (*count >= 0 && *count < 64)) continue;
    findings.push_back({.place = term,
                        .statement = statement,
                        .message = formatted("the assembler shifts by 0 to 63, so a shift by {} acts as one by {}",
                                             *count, *count & 63)});
  }
}

std::vector<Finding> find_wide_shifts(Inquiry& inquiry) {
  const Program& program = inquiry.program;
  std::vector<Finding> findings;
  for (const WrittenForm& written : written_forms(program)) check_shifts(inquiry, written.statement, findings);
  findings = on_every_statement(program, findings);
  for (const SymbolDefinition& definition : program.definitions) {
    if (definition.kind == DefinitionKind::Constant && definition.span)
      check_shifts(inquiry, statement_around(program, definition.span), findings);
  }
  for (const CodeData& data : program.code_data) check_shifts(inquiry, data.span, findings);
  return findings;
}

/// Works out expressions with the values that their symbols are given further on.
class LaterValues {
 public:
  explicit LaterValues(Inquiry& inquiry) : inquiry_(inquiry), program_(inquiry.program) {}

  std::optional<std::int64_t> of(Span span, int depth = 0) {
    return evaluate(program_.text(span), [&](TextRange name) -> std::optional<std::int64_t> {
      const auto uses = inquiry_.uses.uses_in({span.buffer, name.shifted(span.range.begin)});
      if (uses.empty()) return std::nullopt;
      const SymbolUse& use = *uses.front();
      if (use.state == UseState::Value) return use.value;
      return defined_by(use.definition != no_index ? use.definition : program_.symbols[use.symbol].first_definition,
                        depth + 1);
    });
  }

 private:
  std::optional<std::int64_t> defined_by(Index index, int depth) {
    constexpr int deepest_definition = 16;
    if (index == no_index || depth > deepest_definition) return std::nullopt;
    const SymbolDefinition& definition = program_.definitions[index];
    if (definition.kind == DefinitionKind::Constant) return definition.value;
    if (definition.kind == DefinitionKind::Label || !definition.span) return std::nullopt;
    const auto [entry, is_new] = by_definition_.try_emplace(index);
    if (!is_new) return entry->second;
    Span value = statement_around(program_, definition.span);
    const Offset separator = skip_blanks(program_.buffer_text(value.buffer), definition.span.range.end);
    value.range.begin = std::min(separator + 1, value.range.end);
    return entry->second = of(value, depth);
  }

  Inquiry& inquiry_;
  const Program& program_;
  std::map<Index, std::optional<std::int64_t>> by_definition_;
};

/// LLVM checks a descriptor's field only if its value is known on that line.
std::vector<Finding> find_late_descriptor_values(Inquiry& inquiry) {
  const Program& program = inquiry.program;
  std::vector<Finding> findings;
  LaterValues values(inquiry);
  Span statement;
  for (const SymbolUse& use : program.uses) {
    if (use.state == UseState::Value || use.role != UseRole::Expression || statement.contains(use.span)) continue;
    statement = statement_around(program, use.span);
    const WrittenField field = field_in(program, statement);
    const isa::DescriptorField* const known =
        field.name.starts_with(".amdhsa_") ? isa::find_descriptor_field(program.target, field.name) : nullptr;
    const std::optional<std::int64_t> value = known != nullptr ? values.of(field.value) : std::nullopt;
    if (!value) continue;
    isa::ValueRange range = known->range;
    // That limit moves with the reserved SGPRs, so only what the encoding cannot hold is sure to be wrong.
    if (field.name == ".amdhsa_next_free_sgpr") range.max = std::max<std::int64_t>(range.max, 128);
    if (range.contains(*value) && *value % known->step == 0) continue;
    findings.push_back(
        {.place = field.value,
         .statement = field.statement,
         .message = formatted("this comes to {}, which '{}' cannot hold ({} to {}{}); the assembler does "
                              "not check a value that is defined later",
                              *value, field.name, known->range.min, known->range.max,
                              known->step > 1 ? formatted(" in steps of {}", known->step) : "")});
  }
  return findings;
}

std::vector<Finding> find_truncated_value(Inquiry& inquiry, const Settings& /*settings*/) {
  std::vector<Finding> findings = find_cut_operands(inquiry);
  std::ranges::move(find_wide_shifts(inquiry), std::back_inserter(findings));
  std::ranges::move(find_late_descriptor_values(inquiry), std::back_inserter(findings));
  return findings;
}

}  // namespace

extern const Rule truncated_value{
    .id = "truncated-value",
    .severity = Severity::Warning,
    .summary = "A value does not fit its field, and is silently cut.",
    .why =
        "The assembler keeps only the low bits of many values: a buffer's `offset:4100` is encoded as `offset:4`, and "
        "`dmask:16` and `bitop3:256` as 0. The same happens to a float in a field for an integer, to the count of a "
        "shift in an expression, to the end of a register range, and to a descriptor's field whose symbol is defined "
        "later. Of the count of `s_nop` or of a wait, it is the hardware that reads only the low bits, and that is an "
        "`info`.\n\n"
        "A negative value that fits as a pattern of bits, such as `row_mask:-1`, is not reported.",
    .example = {.bad = "buffer_store_dword v1, v0, s[4:7], 0 offen offset:4100\n",
                .good = "s_movk_i32 s8, 4096\nbuffer_store_dword v1, v0, s[4:7], s8 offen offset:4\n"},
    .check = find_truncated_value,
};

}  // namespace gfxasm::rules
