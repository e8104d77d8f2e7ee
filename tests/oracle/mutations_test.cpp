// Breaks clang's output in known ways, and expects the cause that was planted.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "isa/instructions.h"
#include "support/check.h"
#include "support/clang_output.h"
#include "support/llvm_mc.h"

namespace gfxasm::test::oracle_mutations {
namespace {

constexpr size_t mutants_of_each_kind = 40;

struct Mutant {
  std::string text;
  /// The rules that name what was planted; any, if there are none.
  std::string_view rules;
  /// The diagnostic must underline or quote one of these; anything, if there are none.
  std::vector<std::string> culprits;
};

/// A line of clang's, which puts commas between operands and blanks between modifiers.
struct Sample {
  std::string mnemonic;
  std::vector<std::string> operands;
  std::vector<std::string> modifiers;

  std::string text() const { return formatted("{} {} {}", mnemonic, joined(operands, ", "), joined(modifiers, " ")); }
};

struct Tuple {
  char file = 'v';
  int first = 0;
  int count = 1;

  std::string text() const {
    return count == 1 ? formatted("{}{}", file, first) : formatted("{}[{}:{}]", file, first, first + count - 1);
  }
};

std::optional<Tuple> tuple_in(std::string_view operand) {
  const std::vector<std::string_view> numbers = split(operand.substr(1), "[:]");
  if (!contains("vsa", operand.substr(0, 1)) || numbers.empty()) return std::nullopt;
  const auto first = parse_integer(numbers.front());
  const auto last = parse_integer(numbers.back());
  if (!first || !last) return std::nullopt;
  return Tuple{operand[0], static_cast<int>(*first), static_cast<int>(*last - *first + 1)};
}

Sample sample_of(std::string_view text) {
  const std::vector<TextRange> parts = split_statement(text, TextRange::between(0, text.size()));
  Sample sample{std::string(parts[0].in(text))};
  for (size_t index = 1; index < parts.size(); ++index) {
    const bool is_operand = sample.modifiers.empty() && (index == 1 || text[parts[index - 1].end] == ',');
    (is_operand ? sample.operands : sample.modifiers).emplace_back(parts[index].in(text));
  }
  return sample;
}

/// One line for each mnemonic and number of parts, so that rare instructions count as much as common ones.
std::vector<Sample> samples_of(const isa::Target& target) {
  const std::string output = clang_output(target);
  std::map<std::pair<std::string, size_t>, Sample> distinct;
  for_each_statement(output, 0, [&](const StatementExtent& extent) {
    const std::string_view text = extent.range.in(output);
    const bool has_symbol = contains(text, ".L") || contains(text, "@");
    if (!has_symbol && isa::resolve_mnemonic(target, word_from(text, 0).in(text)).instruction != nullptr) {
      const Sample sample = sample_of(text);
      distinct.try_emplace({sample.mnemonic, sample.operands.size() + sample.modifiers.size()}, sample);
    }
    return true;
  });
  std::vector<Sample> samples;
  samples.reserve(distinct.size());
  for (auto& [key, sample] : distinct) samples.push_back(std::move(sample));
  return samples;
}

enum class Kind : std::uint8_t { Shift, Resize, Refile, Overflow, Swap, Drop, Add, Modifier, Misspell, Foreign };

class Mutator {
 public:
  template <typename List>
  auto& any_of(List& list) {
    return list[random_() % list.size()];
  }

  std::optional<Mutant> mutate(Kind kind, Sample sample) {
    if (kind == Kind::Modifier) return add_modifier(sample);
    if (kind == Kind::Misspell) return misspell(sample);
    if (sample.operands.empty()) return std::nullopt;
    return kind < Kind::Swap ? change_register(kind, sample) : change_operands(kind, sample);
  }

 private:
  std::optional<Mutant> change_register(Kind kind, Sample& sample) {
    std::string& operand = any_of(sample.operands);
    std::optional<Tuple> tuple = tuple_in(operand);
    if (!tuple || (kind == Kind::Shift && tuple->count == 1)) return std::nullopt;
    std::string_view rules;
    if (kind == Kind::Shift) {
      ++tuple->first;
      rules = "misaligned-register";
    } else if (kind == Kind::Resize) {
      tuple->count += tuple->count > 1 && random_() % 2 == 0 ? -1 : 1;
      rules = "wrong-register-width wrong-wave-size";
    } else if (kind == Kind::Refile) {
      *tuple = {tuple->file == 'v' ? 's' : 'v', tuple->first / 4 * 4, tuple->count};
      rules = "wrong-operand-kind wrong-encoding-suffix constant-bus-limit";
    } else {
      tuple->first += 256;
      rules = "register-out-of-range";
    }
    operand = tuple->text();
    return Mutant{sample.text(), rules, {operand}};
  }

  std::optional<Mutant> change_operands(Kind kind, Sample& sample) {
    std::string& operand = any_of(sample.operands);
    const auto place = sample.operands.begin() + (&operand - sample.operands.data());
    if (kind == Kind::Swap) {
      std::string& other = any_of(sample.operands);
      std::swap(operand, other);
      return Mutant{sample.text(),
                    "swapped-operands wrong-operand-kind wrong-encoding-suffix register-conflict",
                    {operand, other}};
    }
    if (kind == Kind::Drop) {
      sample.operands.erase(place);
    } else {
      sample.operands.insert(place + 1, random_() % 2 == 0 ? "v7" : "s7");
    }
    return Mutant{sample.text(), "operand-count"};
  }

  std::optional<Mutant> add_modifier(Sample& sample) {
    static constexpr auto modifiers = std::to_array<std::string_view>(
        {"glc", "slc", "dlc", "sc1", "nt", "scope:SCOPE_SYS", "gds", "offset:8", "op_sel:[1,0]", "neg_lo:[1,0]",
         "clamp", "mul:2", "row_bcast:15", "row_share:1", "dst_sel:WORD_1", "dmask:1", "blgp:1", "bitop3:1"});
    sample.modifiers.emplace_back(any_of(modifiers));
    const std::string name(split(sample.modifiers.back(), ":")[0]);
    return Mutant{
        sample.text(), "unsupported-modifier conflicting-modifiers misplaced-modifier wrong-encoding-suffix", {name}};
  }

  std::optional<Mutant> misspell(Sample& sample) {
    const bool is_mnemonic = sample.modifiers.empty() || contains(sample.text(), "::") || contains(sample.text(), "(");
    std::string& word = is_mnemonic ? sample.mnemonic : any_of(sample.modifiers);
    const std::string meant = isa::split_mnemonic(split(word, ":")[0]).name;
    // A mnemonic keeps its family, or it would be taken for a missing macro, whose arguments silence later errors.
    const size_t kept = is_mnemonic ? meant.find('_') + 1 : 1;
    word.insert(kept + random_() % (meant.size() - kept), "q");
    return Mutant{sample.text(), is_mnemonic ? "unknown-instruction" : "unknown-modifier", {"'" + meant + "'"}};
  }

  std::mt19937 random_{4};
};

/// If the mnemonic is here, the line can be wrong in any way, so any cause of ours will do.
Mutant from_other_target(const isa::Target& target, const Sample& sample) {
  const bool has_mnemonic = isa::resolve_mnemonic(target, sample.mnemonic).instruction != nullptr;
  return {sample.text(), has_mnemonic ? "" : "unsupported-instruction wrong-wave-size"};
}

std::vector<Mutant> mutants_for(const isa::Target& target, const std::vector<Sample>& own,
                                const std::vector<std::vector<Sample>>& all, Mutator& mutator) {
  std::vector<Mutant> mutants;
  for (auto kind = Kind::Shift; kind < Kind::Foreign; kind = static_cast<Kind>(static_cast<int>(kind) + 1)) {
    for (const size_t goal = mutants.size() + mutants_of_each_kind; mutants.size() < goal;) {
      if (std::optional<Mutant> mutant = mutator.mutate(kind, mutator.any_of(own))) mutants.push_back(*mutant);
    }
  }
  for (size_t count = 0; count < 3 * mutants_of_each_kind; ++count)
    mutants.push_back(from_other_target(target, mutator.any_of(mutator.any_of(all))));
  return mutants;
}

bool names_planted_cause(const Mutant& mutant, const Diagnostic& diagnostic, std::string_view refusal) {
  const auto is_blamed = [&](const std::string& culprit) {
    return contains(diagnostic.place.text(), culprit) || contains(diagnostic.message, culprit);
  };
  return !lower_case(refusal).starts_with(lower_case(diagnostic.message)) &&
         (mutant.rules.empty() || contains(mutant.rules, diagnostic.rule)) &&
         (mutant.culprits.empty() || std::ranges::any_of(mutant.culprits, is_blamed));
}

void add_fixed_lines(const Diagnostic& diagnostic, std::vector<std::string>& lines) {
  const SourceFile& file = *diagnostic.place.file;
  const TextRange line = file.line_range(file.line_of(diagnostic.place.range.begin));
  for (const Fix& fix : diagnostic.fixes) {
    std::string text(line.in(file.text()));
    for (auto edit = fix.edits.rbegin(); edit != fix.edits.rend(); ++edit)
      text.replace(edit->place.range.begin - line.begin, edit->place.range.size(), edit->text);
    for (const std::string_view each : split(trimmed(text), "\n")) lines.emplace_back(each);
  }
}

struct Tally {
  size_t refused = 0;
  size_t named = 0;
  size_t fixed_lines = 0;
  std::string misses;
};

void check_mutants(const isa::Target& target, const std::vector<Mutant>& mutants, Tally& tally) {
  std::string source;
  for (const Mutant& mutant : mutants) source += mutant.text + "\n";
  const Analysis analysis = analyse(target.id(), source, {.wave_size = target.wave_size});
  const SourceFile& file = *analysis.file;
  std::vector<std::string> fixed;
  for (const Fault& fault : analysis.program->faults) {
    if (fault.kind != FaultKind::Instruction) continue;
    const std::uint32_t line = file.line_of(fault.statement.range.begin);
    const auto diagnostic = std::ranges::find_if(analysis.diagnostics, [&](const Diagnostic& each) {
      return each.severity == Severity::Error && file.line_of(each.place.range.begin) == line;
    });
    REQUIRE_MESSAGE(diagnostic != analysis.diagnostics.end(), mutants[line].text);
    ++tally.refused;
    add_fixed_lines(*diagnostic, fixed);
    if (names_planted_cause(mutants[line], *diagnostic, analysis.program->string(fault.message))) {
      ++tally.named;
    } else {
      tally.misses += formatted("\n{}: {}\n    wanted {}; got {}", target.id(), mutants[line].text, mutants[line].rules,
                                describe(analysis, *diagnostic));
    }
  }
  const std::vector<OracleLine> results = llvm_mc_encode(target, fixed);
  for (size_t index = 0; index < fixed.size(); ++index)
    CHECK_MESSAGE(!results[index].bytes.empty(),
                  formatted("{}: {}: {}", target.id(), fixed[index], results[index].text));
  tally.fixed_lines += fixed.size();
}

}  // namespace

TEST_CASE("98% of the refused mutants of clang's output get the planted cause and every fix assembles") {
  const std::vector<isa::Target> targets = targets_of_each_generation();
  std::vector<std::vector<Sample>> samples;
  std::ranges::transform(targets, std::back_inserter(samples), samples_of);
  Mutator mutator;
  Tally tally;
  for (size_t index = 0; index < targets.size(); ++index)
    check_mutants(targets[index], mutants_for(targets[index], samples[index], samples, mutator), tally);
  INFO(tally.misses);
  CHECK(tally.refused > 4000);
  CHECK(tally.fixed_lines > 2000);
  CHECK(100 * tally.named >= 98 * tally.refused);
}

}  // namespace gfxasm::test::oracle_mutations
