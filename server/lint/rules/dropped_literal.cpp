#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/fix_check.h"
#include "lint/rule.h"
#include "lint/written_forms.h"

namespace gfxasm::rules {
namespace {

/// What stands in the `lit(...)` or `lit64(...)` of `operand`, and the whole of that.
struct ForcedLiteral {
  TextRange whole;
  TextRange value;
};

std::optional<ForcedLiteral> forced_literal_in(std::string_view text, TextRange operand) {
  for (Offset at = operand.begin; at < operand.end; at = word_from(text, at).end + 1) {
    const TextRange word = word_from(text, at);
    const Offset open = skip_blanks(text, word.end);
    if ((word.in(text) != "lit" && word.in(text) != "lit64") || !text.substr(open).starts_with('(')) continue;
    Offset close = open;
    for (int depth = 1; depth > 0 && ++close < operand.end;)
      depth += text[close] == '(' ? 1 : text[close] == ')' ? -1 : 0;
    if (close < operand.end) return ForcedLiteral{{word.begin, close + 1}, {open + 1, close}};
  }
  return std::nullopt;
}

/// Before gfx10, VOP3 and VOP3P are always 8 bytes, and their top six bits are 110100.
bool has_no_room_for_literal(const isa::Target& target, const Form& form) {
  return target.generation() < isa::Generation::Gfx10 && form.size_bytes == 8 && form.bytes()[3] >> 2 == 0b110100;
}

std::uint64_t last_bytes(std::span<const std::uint8_t> bytes, size_t count) {
  std::uint64_t value = 0;
  for (size_t index = 1; index <= std::min(count, bytes.size()); ++index)
    value = value << 8 | bytes[bytes.size() - index];
  return value;
}

/// True if LLVM printed `operand` as a literal, which is in hexadecimal, and the bytes end in another.
bool is_missing_from(std::span<const std::uint8_t> bytes, std::string_view operand) {
  const size_t at = operand.find("0x");
  if (at == std::string_view::npos || contains(operand, ":")) return false;
  const std::optional<std::int64_t> printed = parse_integer(word_from(operand, at).in(operand));
  if (!printed) return false;
  const auto value = static_cast<std::uint64_t>(*printed);
  const std::uint64_t word = last_bytes(bytes, 4);
  return value != last_bytes(bytes, 8) && value != word && (value & 0xffffffff) != word && value != (word & 0xffff) &&
         value != word << 32;
}

void report_each_literal(const Program& program, const WrittenForm& written, std::vector<Finding>& findings) {
  for (const Operand& operand : written.operands) {
    const std::optional<ForcedLiteral> literal = forced_literal_in(written.text, operand.range);
    if (!literal) continue;
    Finding& finding = findings.emplace_back(written.finding_at(
        literal->whole, formatted("VOP3 takes no literal on {}, so this one is dropped and the operand has no value",
                                  program.target.chip->name)));
    finding.fixes.push_back(rewriting(finding.place, std::string(literal->value.in(written.text))));
  }
}

void report_second_literal(const WrittenForm& written, const TrialResult& result, std::vector<Finding>& findings) {
  const std::string& printed = result.canonical;
  const std::vector<TextRange> parts = split_statement(printed, TextRange::between(0, printed.size()));
  for (size_t index = 1; index < parts.size(); ++index) {
    if (!is_missing_from(result.bytes, parts[index].in(printed))) continue;
    const bool is_matched = parts.size() == written.operands.size() + 1;
    findings.push_back(
        written.finding_at(is_matched ? written.operands[index - 1].range : TextRange::between(0, written.text.size()),
                           formatted("an instruction holds one literal, so {} is dropped and the operand reads {:#x}",
                                     parts[index].in(printed), last_bytes(result.bytes, 4))));
  }
}

std::vector<Finding> find_dropped_literal(Inquiry& inquiry, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  std::vector<Finding> findings;
  SymbolIndex symbols(program);
  std::vector<WrittenForm> suspects;
  std::vector<Trial> trials;
  for (const WrittenForm& written : written_forms(program)) {
    if (!contains(written.text, "lit") || !forced_literal_in(written.text, TextRange::between(0, written.text.size())))
      continue;
    if (has_no_room_for_literal(program.target, *written.form)) {
      report_each_literal(program, written, findings);
    } else {
      suspects.push_back(written);
      trials.push_back(trial_of(inquiry, symbols, written.statement, {}));
    }
  }
  if (!trials.empty()) {
    const auto results = run_trials(inquiry.assembler, program.target, trials, inquiry.stop);
    for (size_t index = 0; results && index < suspects.size(); ++index) {
      const TrialResult& result = (*results)[index];
      const auto count = std::ranges::count_if(split(result.canonical, ","),
                                               [](std::string_view part) { return contains(part, "0x"); });
      if (count > 1 && !result.awaits_address) report_second_literal(suspects[index], result, findings);
    }
  }
  keep_fixes_that_assemble(inquiry, findings);
  return on_every_statement(program, findings);
}

}  // namespace

extern const Rule dropped_literal{
    .id = "dropped-literal",
    .severity = Severity::Warning,
    .summary = "An instruction names a literal that is not in its bytes.",
    .why =
        "`lit(...)` turns a constant into a literal after the assembler has checked that the instruction has room for "
        "one. Before gfx10, VOP3 has none, and the operand then points at a literal that is not there. On any chip an "
        "instruction holds one literal, and a second one with another value is lost.",
    .example = {.bad = "v_add_f32_e64 v0, v1, lit(1.0)\n", .good = "v_add_f32_e64 v0, v1, 1.0\n"},
    .check = find_dropped_literal,
};

}  // namespace gfxasm::rules
