#include "mc/directive_guard.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "program/expression.h"
#include "program/limits.h"

namespace gfxasm::mc {
namespace {

/// A repetition with fewer rounds cannot get far past a limit before the next statement notices.
constexpr std::uint64_t rounds_worth_a_look = 16;

bool is_counted_repetition(std::string_view name) {
  return equal_ignoring_case(name, ".rept") || equal_ignoring_case(name, ".rep");
}

/// The first operand of `statement`, with the values that symbols have now; 0 if it is unknown or negative.
std::uint64_t leading_number(Run& run, TextRange statement) {
  const std::string_view text = run.reader.text();
  const std::vector<TextRange> parts = split_statement(text, statement);
  if (parts.size() < 2) return 0;
  const std::string_view operand = parts[1].in(text);
  const std::optional<std::int64_t> value = evaluate(operand, [&](TextRange name) {
    const std::optional<Index> symbol = run.symbols.find(name.in(operand));
    return symbol ? run.symbols.constant_value(*symbol) : std::nullopt;
  });
  return std::max<std::int64_t>(value.value_or(0), 0);
}

struct Round {
  std::uint64_t size_bytes = 0;
  /// What one round runs at the least, with the repetitions inside it whose counts are plain numbers.
  std::uint64_t statements = 0;
};

/// The body of the repetition that the current statement opens; nothing if it is never closed.
std::optional<Round> first_round(const Reader& reader) {
  const std::string_view text = reader.text();
  const Offset begin = reader.statement_extent().comment.end;
  Round round;
  // For each open repetition, how often its body is sure to run in one round of the outermost.
  std::vector<std::uint64_t> times{1};
  int open_choices = 0;
  bool may_end_early = false;
  for_each_statement(text, begin, [&](const StatementExtent& line) {
    if (line.range.empty()) return true;
    const std::string_view statement = line.range.in(text);
    const std::string name = statement[0] == '.' ? lower_case(word_from(statement, 0).in(statement)) : "";
    if (name == ".endr") {
      times.pop_back();
      round.size_bytes = line.range.begin - begin;
      return !times.empty();
    }
    round.statements = llvm::SaturatingAdd(round.statements, times.back());
    if (ConditionalLog::opens_conditional(name) || name == ".macro") ++open_choices;
    if (name == ".endif" || name.starts_with(".endm")) --open_choices;
    may_end_early = may_end_early || name == ".exitm" || name == ".end";
    if (is_counted_repetition(name) || name == ".irp" || name == ".irpc") {
      const std::int64_t count = open_choices == 0 ? evaluate(statement.substr(name.size())).value_or(0) : 0;
      times.push_back(llvm::SaturatingMultiply<std::uint64_t>(times.back(), std::max<std::int64_t>(count, 0)));
    }
    return true;
  });
  if (may_end_early) round.statements = 0;
  return times.empty() ? std::optional(round) : std::nullopt;
}

}  // namespace

bool DirectiveGuard::allows(std::string_view name) {
  if (is_counted_repetition(name)) return allows_repetition();
  const std::string_view family = name.substr(0, name.find('.', 1));
  if (equal_ignoring_case(family, ".ds") || equal_ignoring_case(family, ".dcb")) return allows_block();
  for (const std::string_view numbered : {".file", ".cv_file", ".cv_func_id", ".cv_inline_site_id"}) {
    if (equal_ignoring_case(name, numbered)) return allows_table_number(name);
  }
  return name != ".amdhsa_code_object_version" || allows_version();
}

/// LLVM writes out every round before it reads the first.
bool DirectiveGuard::allows_repetition() {
  const std::uint64_t count = leading_number(run_, run_.reader.statement().range);
  const std::optional<Round> round = count < rounds_worth_a_look ? std::nullopt : first_round(run_.reader);
  if (!round) return true;
  const std::uint64_t size_bytes = llvm::SaturatingMultiply(count, round->size_bytes);
  if (llvm::SaturatingMultiply(count, round->statements) > limits::statements) {
    run_.stop_here(formatted("these {} rounds expand past the limit of {} statements", count, limits::statements));
  } else if (size_bytes > limits::expanded_bytes) {
    run_.stop_here(
        formatted("these {} rounds expand past the limit of {} MiB of text", count, limits::expanded_bytes >> 20));
  } else {
    run_.progress.bulk_bytes += size_bytes;
  }
  return !run_.must_stop;
}

bool DirectiveGuard::allows_block() {
  const std::uint64_t count = leading_number(run_, run_.reader.statement().range);
  if (block_items_ + count <= limits::block_items) {
    block_items_ += count;
    return true;
  }
  run_.faults.add_here(FaultKind::Limit, formatted("these {} items take '.ds' and '.dcb' past the limit of {} in all",
                                                   count, limits::block_items));
  return false;
}

bool DirectiveGuard::allows_table_number(std::string_view name) {
  const std::uint64_t number = leading_number(run_, run_.reader.statement().range);
  if (number <= limits::table_number) return true;
  run_.faults.add_here(FaultKind::Limit,
                       formatted("the number {} is past the limit of {} for '{}'", number, limits::table_number, name));
  return false;
}

/// LLVM checks the last version given, and only when it writes the object.
bool DirectiveGuard::allows_version() {
  const TextRange statement = run_.reader.statement().range;
  const std::uint64_t version = leading_number(run_, statement);
  const bool has_died_of_it = std::ranges::any_of(run_.job.casualties, [](const Casualty& casualty) {
    return casualty.statement == Progress::in_layout && contains(casualty.message, "Code Object Version");
  });
  if (!has_died_of_it || (version >= 4 && version <= 6)) return true;
  run_.faults.add_here(FaultKind::Crash,
                       formatted("LLVM 22 cannot write code object version {}; it takes 4, 5 or 6", version));
  return false;
}

}  // namespace gfxasm::mc
