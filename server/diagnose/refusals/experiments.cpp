#include "diagnose/refusals/experiments.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/refusals/macro_trial.h"
#include "program/trial.h"

namespace gfxasm::refusals {
namespace {

constexpr size_t most_mends = 4;

/// What LLVM says only once it has found a form for the operands.
bool is_about_combination(std::string_view refusal) {
  constexpr auto phrases = std::to_array<std::string_view>(
      {"constant bus", "one unique literal", "different VGPR banks", "dst register", "partially overlap"});
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(refusal, phrase); });
}

/// Variations of lines: first `add` them all, then `run`, then ask.
class Batch {
 public:
  void add(const Line& line, const Edits& edits) {
    const std::string text = edited(line.text, edits).value_or("");
    for (const std::string_view each : split(text, "\n")) {
      // A name that LLVM does not know costs it as much as fifty good lines.
      if (isa::resolve_mnemonic(line.target, word_from(each, 0).in(each)).instruction == nullptr) continue;
      if (indices_.try_emplace({&line, std::string(each)}, trials_.size()).second)
        trials_.push_back({std::string(each), line.symbols});
    }
  }

  void run(Inquiry& inquiry, const isa::Target& target) {
    if (trials_.empty()) return;
    if (auto results = run_trials(inquiry.assembler, target, trials_, inquiry.stop)) results_ = std::move(*results);
  }

  bool bears_out(const Line& line, const Edits& edits, Evidence evidence) const {
    const std::optional<std::string> text = edited(line.text, edits);
    return text && std::ranges::all_of(split(*text, "\n"), [&](std::string_view each) {
             const auto index = indices_.find({&line, std::string(each)});
             if (index == indices_.end() || results_.empty()) return false;
             const TrialResult& result = results_[index->second];
             return result.is_accepted() || (evidence != Evidence::Assembles && result.refusal != line.refusal &&
                                             is_about_combination(result.refusal));
           });
  }

  bool assembles(const Line& line, const Edits& edits) const { return bears_out(line, edits, Evidence::Assembles); }

 private:
  std::map<std::pair<const Line*, std::string>, size_t> indices_;
  std::vector<Trial> trials_;
  std::vector<TrialResult> results_;
};

void add_experiments(const Line& line, const Causes& causes, Batch& batch) {
  for (const Cause& cause : causes) {
    if (!cause.proofs.empty()) batch.add(line, {});
    for (const Edits& proof : cause.proofs) batch.add(line, proof);
    for (const Mend& mend : cause.mends) batch.add(line, mend.edits);
  }
}

std::optional<Cause> chosen(const Line& line, Causes causes, const Batch& batch) {
  // If the line assembles on its own, its surroundings are at fault, and no experiment on it means anything.
  const bool can_be_tried = !batch.assembles(line, {});
  auto found = std::ranges::find_if(causes, [&](const Cause& cause) {
    const auto holds = [&](const Edits& proof) { return batch.bears_out(line, proof, cause.evidence); };
    return cause.evidence == Evidence::Certain || (can_be_tried && std::ranges::any_of(cause.proofs, holds));
  });
  if (found == causes.end() && can_be_tried) found = std::ranges::find(causes, Evidence::Likely, &Cause::evidence);
  return found == causes.end() ? std::nullopt : std::optional(std::move(*found));
}

void keep_working_mends(const Line& line, Cause& cause, const Batch& batch, MacroTrial& macros) {
  std::set<std::string> seen;
  std::vector<Mend> kept;
  for (Mend& mend : cause.mends) {
    const std::optional<std::string> text = edited(line.text, mend.edits);
    if (!text || kept.size() == most_mends || !seen.insert(*text).second) continue;
    if (std::ranges::count(kept, mend.title, &Mend::title) > 0) continue;
    if (batch.assembles(line, mend.edits) || macros.assembles(*text, line.symbols)) kept.push_back(std::move(mend));
  }
  // With a choice of safe fixes, none is the obvious one.
  for (size_t index = 1; index < kept.size(); ++index) kept[index].safety = FixSafety::Unsafe;
  cause.mends = std::move(kept);
}

bool may_be_for_other_wave_size(const Case& each) {
  return each.effort == Effort::Full && (!each.verdict || each.verdict->rule == "wrong-register-width");
}

/// Matrix operands, for one, have other widths in the other wave size.
void try_other_wave_size(Inquiry& inquiry, std::deque<Case>& cases) {
  const std::optional<isa::Target> other = in_other_wave_size(inquiry.program.target);
  if (!other) return;
  Batch batch;
  for (const Case& each : cases) {
    if (may_be_for_other_wave_size(each)) batch.add(each.line, {});
  }
  batch.run(inquiry, *other);
  for (Case& each : cases) {
    if (!each.verdict && !each.line.has_vague_refusal()) continue;
    if (!may_be_for_other_wave_size(each) || !batch.assembles(each.line, {})) continue;
    if (!each.verdict) each.verdict = {.place = each.line.clauses[0].mnemonic};
    std::string& message = each.verdict->message;
    each.verdict->rule = "wrong-wave-size";
    message = formatted("this line is written for wave{}, but the code is assembled as wave{}{}{}", other->wave_size,
                        each.line.target.wave_size, message.empty() ? "" : ", where ", message);
  }
}

}  // namespace

void judge(Inquiry& inquiry, std::deque<Case>& cases) {
  MacroTrial macros(inquiry);
  Batch batch;
  std::vector<Causes> guesses;
  for (Case& each : cases) {
    if (inquiry.stop.stop_requested()) return;
    Causes causes = causes_of(each.line, macros.names(), each.effort);
    if (each.effort == Effort::Full) {
      add_experiments(each.line, causes, batch);
    } else {
      std::erase_if(causes, [](const Cause& cause) { return cause.evidence < Evidence::Likely; });
      for (Cause& cause : causes) cause = {cause.rule, cause.place, std::move(cause.message), cause.evidence};
    }
    guesses.push_back(std::move(causes));
  }
  batch.run(inquiry, inquiry.program.target);
  for (size_t index = 0; index < cases.size(); ++index) {
    Case& each = cases[index];
    each.verdict = chosen(each.line, std::move(guesses[index]), batch);
    if (each.verdict) keep_working_mends(each.line, *each.verdict, batch, macros);
  }
  try_other_wave_size(inquiry, cases);
}

}  // namespace gfxasm::refusals
