#include "lint/wmma_split.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "flow/banks.h"
#include "flow/insertion.h"
#include "program/expression.h"

namespace gfxasm {
namespace {

constexpr int half_tuple = 8;
constexpr int registers_in_bank = 256;
constexpr int bank_count = 4;

/// The places of an instruction's mnemonic and operands among its parts.
enum WmmaPart : std::uint8_t { Mnemonic, MatrixD, MatrixA, MatrixB, MatrixC, FirstModifier };

/// Replaces the end of a part, but for its last `kept` characters. Counting from the end finds the same place in a
/// macro's line and in each of its expansions.
struct TailEdit {
  size_t part = 0;
  size_t removed = 0;
  size_t kept = 0;
  std::string text;
};

struct Halves {
  std::vector<TailEdit> first;
  std::vector<size_t> dropped_parts;
  std::string second;
};

/// What replaces the last `removed` characters of `sum` to add `addend` to it. A number at its end takes it in.
std::pair<size_t, std::string> tail_adding(std::string_view sum, int addend) {
  const size_t digits = sum.size() - (sum.find_last_not_of("0123456789") + 1);
  const std::string_view head = trimmed(sum.substr(0, sum.size() - digits));
  const std::optional<std::int64_t> number = parse_integer(sum.substr(sum.size() - digits));
  const std::string_view term = trimmed(head.substr(0, std::max<size_t>(head.size(), 1) - 1));
  const bool is_term =
      head.empty() || (head.ends_with('+') && !term.empty() && (is_word_character(term.back()) || term.back() == ')'));
  if (number && is_term && *number + addend >= 0) return {digits, std::to_string(*number + addend)};
  return {0, formatted("{:+}", addend)};
}

std::string plus(std::string_view sum, int addend) {
  if (addend == 0) return std::string(sum);
  const auto [removed, tail] = tail_adding(sum, addend);
  return std::string(sum.substr(0, sum.size() - removed)) + tail;
}

/// Adds the edit that leaves the lower half of a tuple, and returns its upper half.
Result<std::string> halve(std::string_view tuple, size_t part, bool leaves_bank, Halves& halves) {
  const size_t open = tuple.find('[');
  const size_t colon = tuple.find(':');
  // A comparison binds less tightly than the sum that would be put after it.
  const bool compares = contains(tuple, "=") || contains(tuple, "&&") || contains(tuple, "||");
  if (open == std::string_view::npos || open == 0 || colon == std::string_view::npos || !tuple.ends_with(']') ||
      compares)
    return Error{formatted("'{}' is not written as v[first:last], so its halves cannot be named", tuple)};
  const std::string_view low = trimmed(tuple.substr(open + 1, colon - open - 1));
  const std::string_view high = trimmed(tuple.substr(colon + 1, tuple.size() - colon - 2));
  auto [removed, tail] = tail_adding(high, -half_tuple);
  halves.first.push_back({part, removed, static_cast<size_t>(tuple.end() - high.end()), std::move(tail)});
  const int wrap = leaves_bank ? -registers_in_bank : 0;
  return formatted("{}{}:{}]", tuple.substr(0, open + 1), plus(low, half_tuple + wrap), plus(high, wrap));
}

/// The second half's C is the first one's result, which must not be negated again. Empty if nothing is left.
Result<std::string> without_negated_c(std::string_view modifier) {
  const size_t open = modifier.find('[');
  if (open == std::string_view::npos || !modifier.ends_with(']'))
    return Error{formatted("'{}' is not written as a list", modifier)};
  std::vector<std::string_view> bits = split(modifier.substr(open + 1, modifier.size() - open - 2), ", ");
  if (bits.size() > 2) bits[2] = "0";
  if (std::ranges::all_of(bits, [](std::string_view bit) { return evaluate(bit) == 0; })) return std::string();
  return formatted(" {}{}]", modifier.substr(0, open + 1), joined(bits, ","));
}

Result<Halves> halves_of(std::string_view text, std::array<bool, 2> leaves_bank) {
  const std::vector<TextRange> ranges = split_statement(text, TextRange::between(0, text.size()));
  std::vector<std::string_view> parts(ranges.size());
  std::ranges::transform(ranges, parts.begin(), [&](TextRange range) { return range.in(text); });
  const size_t depth = parts.size() < FirstModifier ? std::string_view::npos : parts[Mnemonic].rfind("128");
  if (depth == std::string_view::npos) return Error{"a macro's arguments put the instruction together"};

  Halves halves{.first = {{Mnemonic, 3, parts[Mnemonic].size() - depth - 3, "64"}}};
  const Result<std::string> a = halve(parts[MatrixA], MatrixA, leaves_bank[0], halves);
  const Result<std::string> b = halve(parts[MatrixB], MatrixB, leaves_bank[1], halves);
  if (!a || !b) return a ? b.error() : a.error();
  halves.second = formatted("{}64{} {}, {}, {}, {}", parts[Mnemonic].substr(0, depth),
                            parts[Mnemonic].substr(depth + 3), parts[MatrixD], *a, *b, parts[MatrixD]);
  for (size_t part = FirstModifier; part < parts.size(); ++part) {
    const std::string name = lower_case(word_from(parts[part], 0).in(parts[part]));
    if (name == "matrix_a_reuse" || name == "matrix_b_reuse") {
      halves.dropped_parts.push_back(part);
      continue;
    }
    if (name != "neg_lo" && name != "neg_hi") return Error{formatted("'{}' cannot be carried over", parts[part])};
    const Result<std::string> modifier = without_negated_c(parts[part]);
    if (!modifier) return modifier.error();
    halves.second += *modifier;
  }
  return halves;
}

/// From left to right, in `text`.
std::vector<std::pair<TextRange, std::string>> edits_for_first_half(std::string_view text, const Halves& halves) {
  const std::vector<TextRange> parts = split_statement(text, TextRange::between(0, text.size()));
  std::vector<std::pair<TextRange, std::string>> edits;
  for (const TailEdit& edit : halves.first) {
    const size_t end = parts[edit.part].end - edit.kept;
    edits.emplace_back(TextRange::between(end - edit.removed, end), edit.text);
  }
  for (const size_t part : halves.dropped_parts)
    edits.emplace_back(TextRange{parts[part - 1].end, parts[part].end}, "");
  return edits;
}

std::string first_half(std::string_view text, const Halves& halves) {
  std::string half(text);
  const auto edits = edits_for_first_half(text, halves);
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit)
    half.replace(edit->first.begin, edit->first.size(), edit->second);
  return half;
}

struct BankPlan {
  /// Low bytes of `s_set_vgpr_msb`.
  int around = 0;
  int for_second_half = 0;
  /// Whether the upper halves of A and B start in the next bank.
  std::array<bool, 2> leaves_bank{};
};

Result<BankPlan> plan_banks(flow::Flow& flow, Index step) {
  const flow::BankState& state = flow.shared<flow::Banks>().before(step);
  if (!state.byte())
    return Error{"the state of 's_set_vgpr_msb' is unknown here, and the second half needs one of its own"};
  const auto operand = [&](FieldRole role) {
    return std::ranges::find(flow.accesses(step), role, &RegisterAccess::role)->registers;
  };
  const int destination_bank = *state[flow::BankField::Destination].value();
  BankPlan plan{.around = *state.byte(), .for_second_half = destination_bank << 6 | destination_bank << 4};
  for (const int source : {0, 1}) {
    const Register input = operand(source == 0 ? FieldRole::Source0 : FieldRole::Source1);
    if (input.overlaps(operand(FieldRole::Destination))) {
      return Error{formatted("the destination {} overlaps the input {}, which the first half would overwrite",
                             name_of(operand(FieldRole::Destination)), name_of(input))};
    }
    const int bank = (input.first + half_tuple) / registers_in_bank;
    if (bank == bank_count) return Error{formatted("the upper half of {} lies past the last bank", name_of(input))};
    plan.leaves_bank[source] = bank != input.first / registers_in_bank;
    plan.for_second_half |= bank << (2 * source);
  }
  return plan;
}

/// The high byte tells a trap handler the state before.
std::string under_its_banks(const std::string& second_half, const BankPlan& plan) {
  if (plan.for_second_half == plan.around) return "\n" + second_half;
  return formatted("\ns_set_vgpr_msb {:#x}\n{}\ns_set_vgpr_msb {:#x}", plan.around << 8 | plan.for_second_half,
                   second_half, plan.for_second_half << 8 | plan.around);
}

}  // namespace

Result<WmmaSplit> split_wmma(Inquiry& inquiry, flow::Flow& flow, const Instruction& instruction) {
  const Index step = flow.code().step_of(instruction);
  if (step == no_index) return Error{"other errors keep the state of 's_set_vgpr_msb' from being known"};
  if (flow.code()[step].kind != flow::StepKind::Written) return Error{"the instruction is written as data"};
  const Result<BankPlan> plan = plan_banks(flow, step);
  if (!plan) return plan.error();
  if (!flow::can_insert_before(flow, step))
    return Error{"a jump across it goes by a number, which longer code would make wrong"};

  const Span statement = instruction.span;
  const std::string_view expanded = inquiry.program.text(statement);
  const std::string_view typed = inquiry.origins.written(statement).text();
  const Result<Halves> as_written = halves_of(typed, plan->leaves_bank);
  const Result<Halves> as_read = halves_of(expanded, plan->leaves_bank);
  if (!as_written || !as_read) return as_written ? as_read.error() : as_written.error();
  const auto count_parts = [](std::string_view text) {
    return split_statement(text, TextRange::between(0, text.size())).size();
  };
  if (count_parts(typed) != count_parts(expanded)) return Error{"a macro's arguments put the instruction together"};

  const auto symbols = inquiry.uses.values_in(statement);
  WmmaSplit split{.fix = {.title = "split it into two WMMAs with K=64, which round differently"},
                  .halves = {Trial{first_half(expanded, *as_read), symbols}, Trial{as_read->second, symbols}}};
  for (auto& [range, text] : edits_for_first_half(expanded, *as_written))
    split.fix.edits.push_back({{statement.buffer, range.shifted(statement.range.begin)}, std::move(text)});
  const Offset line_end =
      scan_statement(inquiry.program.buffer_text(statement.buffer), statement.range.begin).comment.end;
  split.fix.edits.push_back({{statement.buffer, {line_end, line_end}}, under_its_banks(as_written->second, *plan)});
  return split;
}

}  // namespace gfxasm
