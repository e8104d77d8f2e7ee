// Random loops and branches, with the rule's answer compared to a plain search along every path from each load.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <set>

#include "base/format.h"
#include "lint/revision.h"
#include "support/check.h"

namespace gfxasm::test::rules_wait_paths {
namespace {

enum class Kind : std::uint8_t { VectorLoad, LdsLoad, ScalarLoad, Store, Use, VectorWait, LdsWait, Branch, Label };

constexpr int scalar = 5;
constexpr int label_count = 3;
constexpr int highest_count = 2;

struct Line {
  Kind kind = Kind::Use;
  /// A register, a count or a label.
  int number = 0;

  bool operator==(const Line&) const = default;
};

std::vector<Line> random_lines(std::mt19937& random) {
  using enum Kind;
  const std::vector<Kind> kinds{VectorLoad, VectorLoad, LdsLoad,    LdsLoad, ScalarLoad, Store, Use,
                                Use,        Use,        VectorWait, LdsWait, Branch,     Branch};
  const auto below = [&](size_t end) { return static_cast<int>(random() % end); };
  std::vector<Line> lines(5 + below(16));
  for (Line& line : lines) {
    line.kind = kinds[below(kinds.size())];
    line.number = line.kind == ScalarLoad ? scalar
                  : line.kind == Use      ? below(scalar + 1)
                  : line.kind > Use       ? below(label_count)
                                          : below(scalar);
  }
  for (int label = 0; label < label_count; ++label) lines.insert(lines.begin() + below(lines.size()), {Label, label});
  return lines;
}

std::string text_of(const Line& line) {
  switch (line.kind) {
    case Kind::VectorLoad: return formatted("global_load_dword v{}, v[20:21], off", line.number);
    case Kind::LdsLoad: return formatted("ds_read_b32 v{}, v20", line.number);
    case Kind::ScalarLoad: return "s_load_dword s5, s[0:1], 0";
    case Kind::Store: return "global_store_dword v[20:21], v20, off";
    case Kind::Use: return formatted("v_mov_b32 v30, {}{}", line.number == scalar ? 's' : 'v', line.number);
    case Kind::VectorWait: return formatted("s_waitcnt vmcnt({})", line.number);
    case Kind::LdsWait: return formatted("s_waitcnt lgkmcnt({})", line.number);
    case Kind::Branch: return formatted("s_cbranch_vccz place{}", line.number);
    default: return formatted("place{}:", line.number);
  }
}

/// Adds each line that some path from the load at `start` comes to too early.
void add_early_lines(const std::vector<Line>& lines, size_t start, std::set<size_t>& early) {
  const Line load = lines[start];
  const Kind wait = load.kind == Kind::VectorLoad ? Kind::VectorWait : Kind::LdsWait;
  std::set<std::pair<size_t, int>> seen;
  std::vector<std::pair<size_t, int>> open{{start + 1, 0}};
  while (!open.empty()) {
    const auto [at, younger] = open.back();
    open.pop_back();
    if (at == lines.size() || !seen.emplace(at, younger).second) continue;
    const Line line = lines[at];
    if (line.kind == wait && line.number <= younger) continue;
    const bool follows_in_order = (line.kind == load.kind && load.kind != Kind::ScalarLoad) ||
                                  (line.kind == Kind::Store && load.kind == Kind::VectorLoad);
    if (line.kind <= Kind::Use && line.kind != Kind::Store && line.number == load.number && !follows_in_order)
      early.insert(at);
    open.emplace_back(at + 1, std::min(younger + (follows_in_order ? 1 : 0), highest_count));
    if (line.kind == Kind::Branch)
      open.emplace_back(std::ranges::find(lines, Line{Kind::Label, line.number}) - lines.begin(), younger);
  }
}

std::set<size_t> reported_lines(const Analysis& analysis) {
  std::set<size_t> lines;
  for (const Diagnostic& each : analysis.diagnostics) {
    if (each.rule == "missing-wait") lines.insert(analysis.file->line_of(each.place.range.begin));
  }
  return lines;
}

Analysis with_fixes_of(std::string_view rule, const Analysis& analysis) {
  std::vector<Edit> edits;
  for (const Diagnostic& each : analysis.diagnostics) {
    if (each.rule == rule && !each.fixes.empty())
      edits.insert(edits.end(), each.fixes[0].edits.begin(), each.fixes[0].edits.end());
  }
  Revision revision(analysis.file);
  revision.apply(std::move(edits));
  return analyse("gfx942", revision.current->text());
}

}  // namespace

TEST_CASE("a wait is missing just where some path lacks one and the fixes leave none missing") {
  std::mt19937 random(8);
  int faulty = 0;
  for (int round = 0; round < 200; ++round) {
    const std::vector<Line> lines = random_lines(random);
    std::string source;
    std::set<size_t> early;
    for (size_t at = 0; at < lines.size(); ++at) {
      source += text_of(lines[at]) + "\n";
      if (lines[at].kind <= Kind::ScalarLoad) add_early_lines(lines, at, early);
    }
    INFO(source);
    const Analysis analysis = analyse("gfx942", source + "s_endpgm\n");
    const std::set<size_t> reported = reported_lines(analysis);
    CHECK(reported.empty() == early.empty());
    CHECK(std::ranges::includes(early, reported));
    faulty += early.empty() ? 0 : 1;
    const Analysis mended = with_fixes_of("missing-wait", analysis);
    CHECK(reported_lines(mended).empty());
    CHECK(reported_lines(with_fixes_of("needless-wait", mended)).empty());
  }
  CHECK(faulty > 50);
  CHECK(faulty < 190);
}

}  // namespace gfxasm::test::rules_wait_paths
