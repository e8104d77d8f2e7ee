#include "diagnose/refusals/refusals.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/format.h"
#include "base/layout.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/blame.h"
#include "diagnose/llvm_words.h"
#include "diagnose/refusals/experiments.h"

namespace gfxasm {
namespace {

using refusals::Case;
using refusals::Cause;
using refusals::Effort;
using refusals::LineEdit;
using refusals::Mend;

/// A little more than the number of diagnostics that are shown.
constexpr size_t most_cases_tried = 600;
constexpr size_t longest_statement = 2000;

bool has_words_of(const Finding& finding, std::string_view refusal) {
  return finding.message == in_plain_words(refusal);
}

/// An undefined name explains nothing if the mnemonic is unknown too, or if the name is not meant as a symbol at all.
bool outranks_undefined_name(const Case& each, const Finding& finding) {
  const Cause& cause = *each.verdict;
  if (finding.rule != "undefined-symbol") return false;
  if (cause.rule == "unknown-instruction") return true;
  if (!cause.place.shifted(finding.statement.range.begin).overlaps(finding.place.range)) return false;
  return cause.rule == "invalid-value" || cause.rule == "invalid-syntax" || cause.rule.ends_with("-modifier") ||
         refusals::read_operand(each.line.text, cause.place, {}).kind == refusals::PartKind::Register;
}

bool can_be_read(const Program& program, const Fault& fault) {
  if (!fault.statement || fault.statement.range.empty() || !fault.statement.range.touches(fault.offset)) return false;
  const std::string_view text = program.text(fault.statement);
  return text.size() <= longest_statement && is_word_character(text[0]);
}

/// Spends the experiments on the first refusal of each written line, and only then on its other expansions.
void share_out_effort(Inquiry& inquiry, const std::vector<std::pair<Case*, const Refusal*>>& uses) {
  size_t left = most_cases_tried;
  const auto grant = [&](Case& each) {
    if (left == 0 || each.effort == Effort::Full) return;
    each.effort = Effort::Full;
    --left;
  };
  std::set<PlaceKey> written_lines;
  for (const auto& [each, refusal] : uses) {
    const Span statement = refusal->fault.statement;
    const Span start{statement.buffer, {statement.range.begin, statement.range.begin + 1}};
    if (left > 0 && written_lines.insert(key_of(inquiry.origins.written(start))).second) grant(*each);
  }
  for (const auto& [each, refusal] : uses) grant(*each);
}

/// An edit of text that an argument made is right only for this call. It can be carried back if it lies within one
/// argument, or has nothing to do with any.
bool survives_substitution(Inquiry& inquiry, Span statement, const refusals::Line& line, const Mend& mend) {
  if (!inquiry.origins.is_expanded(statement)) return true;
  const std::vector<TextRange> parts = split_statement(line.text, TextRange::between(0, line.text.size()));
  for (const ExpansionPiece& piece : inquiry.origins.pieces_in(statement)) {
    if (!piece.argument || !statement.range.contains(piece.expanded) || piece.expanded.empty()) continue;
    const TextRange argument{piece.expanded.begin - statement.range.begin, piece.expanded.end - statement.range.begin};
    if (std::ranges::all_of(mend.edits, [&](const LineEdit& edit) { return argument.contains(edit.range); }))
      return std::ranges::none_of(mend.edits,
                                  [](const LineEdit& edit) { return edit.text.empty() || contains(edit.text, "\n"); });
    for (const TextRange part : parts) {
      const auto depends = [&](const LineEdit& edit) {
        return edit.range.overlaps(part) || contains(edit.text, part.in(line.text));
      };
      if (part.overlaps(argument) && std::ranges::any_of(mend.edits, depends)) return false;
    }
  }
  return true;
}

SpanFix fix_of(Inquiry& inquiry, Span statement, const Mend& mend) {
  SpanFix fix{mend.title, mend.safety};
  for (const LineEdit& edit : mend.edits) {
    const Span place{statement.buffer, edit.range.shifted(statement.range.begin)};
    std::string text;
    for (const char character : edit.text)
      text += character == '\n' ? line_break_at(inquiry.program.buffer_text(statement.buffer), statement.range.begin)
                                : std::string(1, character);
    fix.edits.push_back({place, std::move(text)});
    // An argument may serve other lines of the macro too.
    if (inquiry.origins.typed(place) != inquiry.origins.written(place)) fix.safety = FixSafety::Unsafe;
  }
  std::ranges::stable_sort(fix.edits, {}, &SpanEdit::place);
  return fix;
}

void note_aliases(Inquiry& inquiry, Finding& finding) {
  const Program& program = inquiry.program;
  std::set<Index> noted;
  for (const SymbolUse* const use : inquiry.uses.uses_in(finding.place)) {
    if (use->state != UseState::Value || use->definition == no_index || !noted.insert(use->symbol).second) continue;
    if (const Span definition = program.definitions[use->definition].span)
      finding.notes.push_back(
          {definition, formatted("'{}' is set to {} here", program.symbol_name(use->symbol), use->value)});
  }
}

void rewrite(Inquiry& inquiry, const Case& each, Finding& finding) {
  const Cause& cause = *each.verdict;
  const Span statement = finding.statement;
  const auto span_of = [&](TextRange range) { return Span{statement.buffer, range.shifted(statement.range.begin)}; };
  finding = {
      .place = span_of(cause.place), .statement = statement, .rule = std::string(cause.rule), .message = cause.message};
  for (const refusals::LineNote& note : cause.notes) finding.notes.push_back({span_of(note.place), note.message});
  note_aliases(inquiry, finding);
  for (const Mend& mend : cause.mends) {
    if (survives_substitution(inquiry, statement, each.line, mend))
      finding.fixes.push_back(fix_of(inquiry, statement, mend));
  }
}

}  // namespace

void explain_refusals(Inquiry& inquiry, const std::vector<Refusal>& refusals, std::vector<Finding>& findings) {
  const Program& program = inquiry.program;
  std::deque<Case> cases;
  std::map<std::tuple<std::string_view, std::string_view, refusals::Symbols>, Case*> case_by_text;
  std::vector<std::pair<Case*, const Refusal*>> uses;
  for (const Refusal& refusal : refusals) {
    const Fault& fault = refusal.fault;
    if (!can_be_read(program, fault)) continue;
    refusals::Symbols symbols = inquiry.uses.values_in(fault.statement);
    Case*& each = case_by_text[{program.text(fault.statement), program.string(fault.message), symbols}];
    if (each == nullptr) each = &cases.emplace_back(program, fault, std::move(symbols));
    uses.emplace_back(each, &refusal);
  }
  if (cases.empty()) return;
  share_out_effort(inquiry, uses);
  refusals::judge(inquiry, cases);
  for (const auto& [each, refusal] : uses) {
    Finding& finding = findings[refusal->finding];
    if (each->verdict && (has_words_of(finding, each->line.refusal) || outranks_undefined_name(*each, finding)))
      rewrite(inquiry, *each, finding);
  }
}

}  // namespace gfxasm
