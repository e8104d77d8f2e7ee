#include "diagnose/fix_check.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr size_t most_trials = 1000;
constexpr size_t most_whole_runs = 50;
constexpr size_t most_bytes_in_whole_runs = size_t{2} << 20;

std::multiset<std::string_view> errors_of(const Program& program) {
  std::multiset<std::string_view> messages;
  for (const Fault& fault : program.faults) {
    if (fault.is_error()) messages.insert(program.string(fault.message));
  }
  return messages;
}

/// Assembles the whole program again with a fix made.
class WholeRuns {
 public:
  explicit WholeRuns(Inquiry& inquiry) : inquiry_(inquiry), program_(inquiry.program) {
    size_t size_bytes = program_.expansions.size() + 1;
    for (const SourcePtr& file : program_.files) size_bytes += file->text().size();
    const bool was_troublesome = std::ranges::any_of(program_.faults, [](const Fault& fault) {
      return fault.kind == FaultKind::Crash || fault.kind == FaultKind::Timeout || fault.kind == FaultKind::Limit;
    });
    runs_left_ = was_troublesome ? 0 : std::clamp<size_t>(most_bytes_in_whole_runs / size_bytes, 1, most_whole_runs);
  }

  bool mends(const SpanFix& fix) {
    Edits edits;
    for (const SpanEdit& edit : fix.edits) {
      const FileRange typed = inquiry_.origins.typed(edit.place);
      if (typed.text() != program_.text(edit.place)) return false;
      edits[{typed.file.get(), typed.range}] = edit.text;
    }
    if (const auto known = verdicts_.find(edits); known != verdicts_.end()) return known->second;
    if (runs_left_ == 0) return false;
    --runs_left_;
    return verdicts_[edits] = has_fewer_errors(edits);
  }

 private:
  /// From the end of each file, so that no edit moves the next.
  using Edits = std::map<std::pair<const SourceFile*, TextRange>, std::string, std::greater<>>;

  static SourcePtr edited(const SourcePtr& file, const Edits& edits) {
    std::string text = file->text();
    for (const auto& [place, replacement] : edits) {
      if (place.first == file.get()) text.replace(place.second.begin, place.second.size(), replacement);
    }
    return make_source(file->path(), std::move(text));
  }

  bool has_fewer_errors(const Edits& edits) {
    AssemblyRequest request{.options = {.target = program_.target}};
    Files files;
    for (const SourcePtr& file : program_.files) {
      const SourcePtr mended = edited(file, edits);
      if (!request.file) request.file = mended;
      files.set_unsaved(mended);
      request.include_folders.push_back(folder_of(file->path()));
    }
    for (const SymbolDefinition& definition : program_.definitions) {
      if (!definition.span) request.options.defines.emplace(program_.symbol_name(definition.symbol), definition.value);
    }
    const Result<Program> mended = inquiry_.assembler.assemble(request, files, inquiry_.stop);
    if (!mended || mended->extent == Extent::Stopped) return false;
    const std::multiset<std::string_view> before = errors_of(program_);
    const std::multiset<std::string_view> after = errors_of(*mended);
    return after.empty() || (after.size() < before.size() && std::ranges::includes(before, after));
  }

  Inquiry& inquiry_;
  const Program& program_;
  size_t runs_left_ = 0;
  std::map<Edits, bool> verdicts_;
};

bool stays_in_statement(const Finding& finding, const SpanFix& fix) {
  return std::ranges::all_of(fix.edits, [&](const SpanEdit& edit) {
    return finding.statement.contains(edit.place) && !contains(edit.text, "\n");
  });
}

}  // namespace

SpanFix rewriting(Span place, std::string text) {
  return {.title = formatted("write '{}'", text), .edits = {{place, std::move(text)}}};
}

Trial trial_of(Inquiry& inquiry, SymbolIndex& symbols, Span statement, std::vector<SpanEdit> edits) {
  Trial trial{std::string(inquiry.program.text(statement)), inquiry.uses.values_in(statement)};
  std::ranges::sort(edits, std::greater(), &SpanEdit::place);
  for (const SpanEdit& edit : edits)
    trial.text.replace(edit.place.range.begin - statement.range.begin, edit.place.range.size(), edit.text);
  // The assembler logs no use beyond the place where it refused a line, nor of a name that an edit brings in.
  for (Offset at = 0; at < trial.text.size(); at = word_from(trial.text, at).end + 1) {
    const std::string_view word = word_from(trial.text, at).in(trial.text);
    const SymbolDefinition* const definition = symbols.definition_at(word, statement);
    if (definition != nullptr && definition->kind == DefinitionKind::Constant)
      trial.symbols.emplace(word, definition->value);
  }
  return trial;
}

void keep_fixes_that_assemble(Inquiry& inquiry, std::vector<Finding>& findings) {
  SymbolIndex symbols(inquiry.program);
  std::vector<Trial> trials;
  std::map<const SpanFix*, size_t> trial_by_fix;
  for (const Finding& finding : findings) {
    for (const SpanFix& fix : finding.fixes) {
      if (trials.size() == most_trials || !stays_in_statement(finding, fix)) continue;
      Trial trial = trial_of(inquiry, symbols, finding.statement, fix.edits);
      if (!is_lone_instruction(trial.text)) continue;
      trial_by_fix[&fix] = trials.size();
      trials.push_back(std::move(trial));
    }
  }
  const Result<std::vector<TrialResult>> results =
      trials.empty() ? std::vector<TrialResult>()
                     : run_trials(inquiry.assembler, inquiry.program.target, trials, inquiry.stop);
  WholeRuns whole_runs(inquiry);
  const auto assembles = [&](const SpanFix& fix) {
    const auto trial = trial_by_fix.find(&fix);
    if (trial == trial_by_fix.end()) return whole_runs.mends(fix);
    if (!results) return false;
    const TrialResult& result = (*results)[trial->second];
    const bool may_call_macro = result.refusal.starts_with("invalid instruction");
    return result.is_accepted() || (may_call_macro && whole_runs.mends(fix));
  };
  for (Finding& finding : findings) {
    // However many keys are wrong, LLVM has one error for a block, so a run could not show that one was mended.
    if (finding.rule == "invalid-metadata") continue;
    std::vector<SpanFix> kept;
    std::ranges::copy_if(finding.fixes, std::back_inserter(kept), assembles);
    finding.fixes = std::move(kept);
  }
}

}  // namespace gfxasm
