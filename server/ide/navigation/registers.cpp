#include "ide/navigation/registers.h"

#include <algorithm>
#include <array>

#include "base/lexical.h"
#include "flow/banks.h"
#include "ide/register_files.h"
#include "program/assembly_order.h"

namespace gfxasm::navigation {
namespace {

constexpr std::int64_t highest_number = 1023;

std::optional<Register> special_named(std::string_view name) {
  static const auto specials = [] {
    std::map<std::string, Register, std::less<>> all;
    const auto add = [&](Register each) { all[name_of(each)] = each; };
    for (const RegisterFile file :
         {RegisterFile::Vcc, RegisterFile::Exec, RegisterFile::FlatScratch, RegisterFile::XnackMask}) {
      add({.file = file, .first = 0, .count = 2});
      add({.file = file, .first = 0, .count = 1});
      add({.file = file, .first = 1, .count = 1});
    }
    for (const RegisterFile file : {RegisterFile::M0, RegisterFile::Scc}) add({.file = file, .count = 1});
    all["src_scc"] = all["scc"];
    return all;
  }();
  const auto found = specials.find(name);
  return found == specials.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Register> numbered(RegisterFile file, std::optional<std::int64_t> first,
                                 std::optional<std::int64_t> last) {
  if (file == RegisterFile::None || !first || !last || *first < 0 || *last < *first || *last > highest_number)
    return std::nullopt;
  return Register{.file = file,
                  .first = static_cast<std::uint16_t>(*first),
                  .count = static_cast<std::uint16_t>(*last - *first + 1)};
}

/// `value_of` takes a range of `spelling`.
std::optional<Register> whole_register(std::string_view spelling, const SymbolValues& value_of) {
  const TextRange word = word_from(spelling, 0);
  if (word.end == spelling.size()) {
    const size_t digits = std::min(spelling.find_first_of("0123456789"), spelling.size());
    const RegisterFile file = file_with_prefix(spelling.substr(0, digits));
    if (file == RegisterFile::None) return special_named(spelling);
    const std::string_view number = spelling.substr(digits);
    if (number.empty() || number.size() > 4 || !std::ranges::all_of(number, is_digit)) return std::nullopt;
    return numbered(file, std::stoi(std::string(number)), std::stoi(std::string(number)));
  }
  const Offset open = skip_blanks(spelling, word.end);
  if (!spelling.substr(open).starts_with('[') || !spelling.ends_with(']')) return std::nullopt;
  const size_t close = spelling.size() - 1;
  const size_t colon = std::min(spelling.find(':', open), close);
  const std::optional<std::int64_t> first = value_of(TextRange::between(open + 1, colon));
  return numbered(file_with_prefix(word.in(spelling)), first,
                  colon == close ? first : value_of(TextRange::between(colon + 1, close)));
}

std::optional<Register> read_register(std::string_view spelling, const SymbolValues& value_of) {
  const RegisterHalf half = spelling.ends_with(".l")   ? RegisterHalf::Low
                            : spelling.ends_with(".h") ? RegisterHalf::High
                                                       : RegisterHalf::Whole;
  std::optional<Register> named =
      whole_register(spelling.substr(0, spelling.size() - (half == RegisterHalf::Whole ? 0 : 2)), value_of);
  if (named) named->half = half;
  return named;
}

}  // namespace

std::vector<TextRange> registers_spelled_in(std::string_view text, TextRange range) {
  text = text.substr(0, range.end);
  std::vector<TextRange> spellings;
  for (Offset at = skip_blanks(text, range.begin); at < text.size();) {
    TextRange word = word_from(text, at);
    const Offset open = skip_blanks(text, word.end);
    if (file_with_prefix(word.in(text)) != RegisterFile::None && text.substr(open).starts_with('[')) {
      const size_t close = text.find(']', open);
      if (close == std::string_view::npos) break;
      word.end = word_from(text, close + 1).end;
      spellings.push_back(word);
    } else if (!word.empty() && register_named(word.in(text))) {
      spellings.push_back(word);
    }
    at = skip_blanks(text, std::max(word.end, at + 1));
  }
  return spellings;
}

std::optional<Register> register_named(std::string_view spelling) {
  return read_register(spelling, [&](TextRange range) { return evaluate(range.in(spelling)); });
}

std::optional<Register> register_at(Snapshot& snapshot, Span span) {
  return read_register(snapshot.program().text(span), [&](TextRange range) {
    return snapshot.names().value_of({span.buffer, range.shifted(span.range.begin)});
  });
}

std::optional<Register> physical_register_at(Snapshot& snapshot, Span span) {
  const Program& program = snapshot.program();
  const std::optional<Register> named = register_at(snapshot, span);
  const Instruction* const instruction =
      named && flow::has_banks(program.target) ? instruction_around(program, span) : nullptr;
  flow::Flow& flow = *snapshot.analysis().flow;
  const Index step = instruction == nullptr ? no_index : flow.code().step_of(*instruction);
  if (step == no_index) return named;
  const Form& form = program.form_of(*instruction);
  for (RegisterAccess access : program.accesses_of(form)) {
    if (access.operand < 0 || !access.registers.overlaps(*named)) continue;
    const TextRange operand = program.operands_of(form)[access.operand].range.shifted(instruction->span.range.begin);
    access.registers = *named;
    if (operand.contains(span.range))
      return flow::physical_register(program, form, access, flow.shared<flow::Banks>().before(step));
  }
  return named;
}

std::optional<Register> alias_used_at(const Program& program, const SymbolUse& use) {
  if (use.state != UseState::Value || use.span.range.begin == 0) return std::nullopt;
  const std::string_view text = program.buffer_text(use.span.buffer);
  // Only numbers may be added in front, as in `v[0+sum]`.
  const size_t open = text.find_last_not_of("0123456789+( \t", use.span.range.begin - 1);
  const size_t next = text.find_first_not_of(") \t", use.span.range.end);
  if (open == std::string_view::npos || text[open] != '[' || next == std::string_view::npos ||
      std::string_view("+-:]").find(text[next]) == std::string_view::npos) {
    return std::nullopt;
  }
  return numbered(file_with_prefix(word_around(text, open).in(text)), use.value, use.value);
}

std::optional<Register> alias_defined_by(Snapshot& snapshot, Index definition) {
  const Program& program = snapshot.program();
  const std::span<const Index> uses = snapshot.names().uses_of(program.definitions[definition].symbol);
  // Uses before any definition have `no_index`, which the addition turns into the least.
  const auto order = [&](Index use) -> Index { return program.uses[use].definition + 1; };
  for (const Index use : std::ranges::equal_range(uses, definition + 1, {}, order)) {
    if (const std::optional<Register> named = alias_used_at(program, program.uses[use])) return named;
  }
  return std::nullopt;
}

}  // namespace gfxasm::navigation
