// The compilers' output is taken to have every wait that it needs. Which of its waits are needed is decided here from
// the text alone, by walking back from each, so that the rule does not mark its own work.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "lint/revision.h"
#include "support/check.h"
#include "support/clang_output.h"
#include "support/compiled_kernels.h"

namespace gfxasm::test::oracle_waits {
namespace {

constexpr int no_wait = 99;
constexpr size_t mutants_per_file = 12;

struct Line {
  std::string text;
  std::vector<std::string> words;

  bool starts(std::initializer_list<std::string_view> starts) const {
    return !words.empty() &&
           std::ranges::any_of(starts, [&](std::string_view start) { return words[0].starts_with(start); });
  }
  bool is_label() const { return !words.empty() && words[0].ends_with(':'); }
  bool is_instruction() const { return !words.empty() && !is_label() && !starts({"."}); }
};

std::vector<Line> lines_of(std::string_view assembly) {
  std::vector<Line> lines;
  for (const std::string_view text : split(assembly, "\n")) {
    Line& line = lines.emplace_back(Line{std::string(text)});
    for (const std::string_view word : split(text.substr(0, text.find(';')), " \t,")) line.words.emplace_back(word);
  }
  return lines;
}

/// "v4" and "v5" for "-|v[4:5]|".
std::set<std::string> registers_in(std::string_view word) {
  const std::vector<std::string_view> parts = split(word, "-|[]:.");
  if (parts.empty() || !contains("vsa", parts[0].substr(0, 1))) return {};
  if (parse_integer(parts[0].substr(1))) return {std::string(parts[0])};
  std::set<std::string> names;
  if (parts.size() != 3 || parts[0].size() != 1) return names;
  for (auto number = parse_integer(parts[1]).value_or(1); number <= parse_integer(parts[2]).value_or(0); ++number)
    names.insert(formatted("{}{}", parts[0], number));
  return names;
}

/// The count that a line asks of a counter, and the line with that count one higher.
std::pair<int, std::string> count_in(const Line& line, const std::string& counter) {
  if (line.starts({"s_waitcnt"})) {
    const size_t at = line.text.find(counter + "(");
    if (at == std::string::npos) return {no_wait, ""};
    const size_t begin = at + counter.size() + 1;
    const int count = std::stoi(line.text.substr(begin));
    return {count,
            formatted("{}{}{}", line.text.substr(0, begin), count + 1, line.text.substr(line.text.find(')', at)))};
  }
  if (!line.starts({"s_wait_"}) || !contains(line.words[0], "_" + counter)) return {no_wait, ""};
  const int shift = line.words[0].ends_with(counter) ? 0 : 8;
  const int immediate = std::stoi(line.words[1], nullptr, 0);
  return {(immediate >> shift) & 0xff, formatted("{} {}", line.words[0], immediate + (1 << shift))};
}

class Listing {
 public:
  Listing(std::string_view assembly, isa::Generation generation) : lines(lines_of(assembly)), generation_(generation) {}

  /// The instruction that the wait at `index` stands before.
  size_t guarded_by(size_t index) const {
    while (index + 1 < lines.size() &&
           (!lines[index].is_instruction() || lines[index].starts({"s_wait", "s_delay", "s_nop", "s_clause"})))
      ++index;
    return index;
  }

  /// True if the guarded instruction touches a load that is in flight once the wait has `count` for `counter`.
  bool is_too_weak(size_t wait, const std::string& counter, int count) const {
    const Line& guarded = lines[guarded_by(wait)];
    Walk walk{.counter = counter, .wait = wait, .count = count};
    // Whether two loads to one register need a wait depends on more than the text shows.
    for (size_t word = loads(guarded) ? 2 : 1; word < guarded.words.size(); ++word)
      walk.registers.merge(registers_in(guarded.words[word]));
    return finds_load(walk, guarded_by(wait), 0, no_wait);
  }

  std::string with(size_t index, const std::string& replacement) const {
    std::string text;
    for (size_t at = 0; at < lines.size(); ++at) text += (at == index ? replacement : lines[at].text) + "\n";
    return text;
  }

  std::vector<Line> lines;

 private:
  struct Walk {
    std::string counter;
    size_t wait = 0;
    int count = 0;
    std::set<std::string> registers;
    std::set<size_t> labels_passed;
  };

  static bool loads(const Line& line) {
    const std::string& name = line.words[0];
    if (line.starts({"v_"}) || contains(name, "_lds")) return false;
    return contains(name, "load") ||
           line.starts({"ds_read", "ds_bpermute", "ds_swizzle", "image_sample", "image_gather", "s_memtime"}) ||
           contains(name, "_rtn") ||
           (contains(name, "atomic") &&
            (contains(line.text, " glc") || contains(line.text, " sc0") || contains(line.text, "RETURN")));
  }

  bool counts_on(const Line& line, const std::string& counter) const {
    const bool is_vector = line.starts({"buffer_", "global_", "scratch_", "flat_", "image_"});
    const bool is_sample = line.starts({"image_sample", "image_gather"});
    const bool is_scalar = line.starts({"s_load", "s_buffer_load", "s_memtime", "s_sendmsg_rtn"});
    const bool is_lds = line.starts({"ds_"}) || (line.starts({"flat_"}) && generation_ >= isa::Generation::Gfx9);
    if (counter == "vmcnt") return is_vector && (loads(line) || generation_ <= isa::Generation::Gfx9);
    if (counter == "loadcnt") return (is_vector && !is_sample && loads(line)) || line.starts({"global_inv"});
    if (counter == "samplecnt") return is_sample;
    return (is_lds && counter != "kmcnt") || (is_scalar && counter != "dscnt");
  }

  /// `slack` is how many more operations may be passed before some wait on the way covers the next.
  bool finds_load(Walk& walk, size_t index, int passed, int slack) const {
    while (index-- > 0 && slack > 0 && passed < 15) {
      const Line& line = lines[index];
      if (line.is_label()) {
        if (!line.starts({".L"}) || !walk.labels_passed.insert(index).second) return false;
        for (size_t from = 0; from < lines.size(); ++from) {
          if (lines[from].starts({"s_branch", "s_cbranch"}) && lines[from].words[1] + ":" == line.words[0] &&
              finds_load(walk, from, passed, slack))
            return true;
        }
      }
      if (!line.is_instruction()) continue;
      if (line.starts({"s_branch", "s_endpgm", "s_swap", "s_setpc", "s_set_pc"})) return false;
      slack = std::min(slack, index == walk.wait ? walk.count : count_in(line, walk.counter).first);
      if (!counts_on(line, walk.counter)) continue;
      const auto is_touched = [&](const std::string& name) { return walk.registers.contains(name); };
      if (loads(line) && std::ranges::any_of(registers_in(line.words[1]), is_touched)) return true;
      if (line.starts({"s_"})) continue;
      --slack;
      ++passed;
    }
    return false;
  }

  isa::Generation generation_;
};

struct Mutant {
  size_t line = 0;
  std::string replacement;
};

std::vector<Mutant> mutants_of(const Listing& listing) {
  std::vector<Mutant> mutants;
  for (size_t index = 0; index < listing.lines.size(); ++index) {
    bool is_needed = false;
    for (const char* const counter : {"vmcnt", "lgkmcnt", "loadcnt", "samplecnt", "dscnt", "kmcnt"}) {
      const auto [count, looser] = count_in(listing.lines[index], counter);
      if (count == no_wait) continue;
      is_needed = is_needed || listing.is_too_weak(index, counter, no_wait);
      if (listing.is_too_weak(index, counter, count + 1)) mutants.push_back({index, looser});
    }
    if (is_needed) mutants.push_back({index, ""});
  }
  return mutants;
}

std::vector<Diagnostic> warnings_on_waits(const Analysis& analysis) {
  std::vector<Diagnostic> found = analysis.diagnostics;
  std::erase_if(found, [](const Diagnostic& each) {
    return each.severity != Severity::Error && (each.rule != "missing-wait" || each.severity != Severity::Warning);
  });
  return found;
}

void check_no_warning(const isa::Target& target, std::string_view assembly) {
  const Analysis analysis = analyse(target.id(), assembly, {.wave_size = target.wave_size});
  REQUIRE(analysis.program != nullptr);
  for (const Diagnostic& each : warnings_on_waits(analysis)) FAIL_CHECK(describe(analysis, each));
}

std::string with_first_fixes(const Analysis& analysis, const std::vector<Diagnostic>& found) {
  std::vector<Edit> edits;
  for (const Diagnostic& each : found) {
    if (!each.fixes.empty()) edits.insert(edits.end(), each.fixes[0].edits.begin(), each.fixes[0].edits.end());
  }
  Revision revision(analysis.file);
  revision.apply(std::move(edits));
  return std::string(revision.current->text());
}

}  // namespace

TEST_CASE("the compilers' output lacks no wait even with every hint on waits taken") {
  size_t hint_count = 0;
  for (const isa::Target& target : targets_of_each_generation()) {
    for (const CompiledKernel& kernel : compiled_kernels(target)) {
      INFO(target.id(), " ", kernel.name);
      check_no_warning(target, kernel.assembly);
      const Analysis analysis = analyse(target.id(), kernel.assembly, {.wave_size = target.wave_size});
      std::vector<Diagnostic> hints = analysis.diagnostics;
      std::erase_if(hints, [](const Diagnostic& each) { return each.rule != "needless-wait"; });
      hint_count += hints.size();
      if (!hints.empty()) check_no_warning(target, with_first_fixes(analysis, hints));
    }
  }
  CHECK(hint_count > 0);
}

TEST_CASE("a needed wait that is deleted or loosened is found at its line and mended") {
  std::mt19937 random(8);
  size_t total = 0;
  size_t found_count = 0;
  std::string misses;
  for (const isa::Target& target : targets_of_each_generation()) {
    for (const CompiledKernel& kernel : compiled_kernels(target)) {
      const Listing listing(kernel.assembly, target.generation());
      std::vector<Mutant> mutants;
      std::ranges::sample(mutants_of(listing), std::back_inserter(mutants), mutants_per_file, random);
      for (const Mutant& mutant : mutants) {
        const size_t guarded = listing.guarded_by(mutant.line);
        const std::string name =
            formatted("{} {}: '{}' for '{}' before '{}'\n", target.id(), kernel.name, mutant.replacement,
                      listing.lines[mutant.line].text, listing.lines[guarded].text);
        INFO(name);
        const Analysis analysis =
            analyse(target.id(), listing.with(mutant.line, mutant.replacement), {.wave_size = target.wave_size});
        const std::vector<Diagnostic> found = warnings_on_waits(analysis);
        const bool is_found = found.size() == 1 && analysis.file->line_of(found[0].place.range.begin) == guarded;
        ++total;
        found_count += is_found ? 1 : 0;
        if (!is_found) misses += formatted("{} found in {}", found.size(), name);
        if (!found.empty()) check_no_warning(target, with_first_fixes(analysis, found));
      }
    }
  }
  INFO(misses);
  CHECK(total >= 400);
  CHECK(found_count * 100 >= total * 99);
}

}  // namespace gfxasm::test::oracle_waits
