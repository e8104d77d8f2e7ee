#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "diagnose/fix_check.h"
#include "lint/rule.h"
#include "lint/written_forms.h"

namespace gfxasm::rules {
namespace {

/// `vmcnt(0)`, `instid0(VALU_DEP_1)`.
struct Mention {
  std::string_view name;
  TextRange range;
};

std::vector<Mention> mentions_in(std::string_view text) {
  std::vector<Mention> mentions;
  for (Offset at = word_from(text, 0).end; (at = skip_blanks(text, at)) < text.size(); ++at) {
    const TextRange word = word_from(text, at);
    if (word.empty()) continue;
    at = skip_blanks(text, word.end);
    if (!text.substr(at).starts_with('(')) return {};
    for (int depth = 1; depth > 0 && ++at < text.size();) depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
    std::string_view name = word.in(text);
    if (name.ends_with("_sat")) name.remove_suffix(4);
    if (at < text.size() && (name.ends_with("cnt") || name.starts_with("inst")))
      mentions.push_back({name, {word.begin, at + 1}});
  }
  return mentions;
}

void check_mentions(const WrittenForm& written, bool last_wins, std::vector<Finding>& findings) {
  const std::vector<Mention> mentions = mentions_in(written.text);
  for (size_t index = 1; index < mentions.size(); ++index) {
    const Mention& later = mentions[index];
    const auto earlier = std::ranges::find(mentions, later.name, &Mention::name);
    // Saying the same thing twice loses nothing.
    if (earlier->range.in(written.text) == later.range.in(written.text)) continue;
    Finding& finding = findings.emplace_back(written.finding_at(
        later.range, last_wins
                         ? formatted("'{}' is named twice, and only the last counts: {} is lost", later.name,
                                     earlier->range.in(written.text))
                         : formatted("'{}' is named twice, and the bits of the two values are mixed", later.name)));
    finding.fixes = {
        {.title = formatted("keep {}", earlier->range.in(written.text)),
         .edits = {{written.place_of({mentions[index - 1].range.end, later.range.end}), ""}}},
        {.title = formatted("keep {}", later.range.in(written.text)),
         .edits = {{written.place_of({earlier->range.begin, (earlier + 1)->range.begin}), ""}}},
    };
  }
}

std::vector<Finding> find_repeated_counter(Inquiry& inquiry, const Settings& /*settings*/) {
  std::vector<Finding> findings;
  for (const WrittenForm& written : written_forms(inquiry.program)) {
    const std::string_view opcode = inquiry.program.string(written.form->opcode);
    if (opcode.starts_with("S_WAITCNT") || opcode.starts_with("S_DELAY_ALU"))
      check_mentions(written, opcode.starts_with("S_WAITCNT"), findings);
  }
  keep_fixes_that_assemble(inquiry, findings);
  return on_every_statement(inquiry.program, findings);
}

}  // namespace

extern const Rule repeated_counter{
    .id = "repeated-counter",
    .severity = Severity::Warning,
    .summary = "A wait names the same counter twice.",
    .why =
        "`s_waitcnt` has one field for each counter, and the last value wins, so `vmcnt(0) vmcnt(3)` does not wait for "
        "zero. Often another counter was meant. In `s_delay_alu`, the bits of the two values are mixed.",
    .example = {.bad = "s_waitcnt vmcnt(0) vmcnt(3)\n", .good = "s_waitcnt vmcnt(0) lgkmcnt(3)\n"},
    .check = find_repeated_counter,
};

}  // namespace gfxasm::rules
