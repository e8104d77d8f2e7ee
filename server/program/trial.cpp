#include "program/trial.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"

namespace gfxasm {

bool is_lone_instruction(std::string_view text) {
  const std::string closed = std::string(text) + "\n";
  const StatementExtent statement = scan_statement(closed, 0);
  const TextRange name = word_from(closed, statement.range.begin);
  if (statement.comment.end != text.size() || name.empty()) return false;
  const char after_name = closed[skip_blanks(closed, name.end)];
  return std::isalpha(static_cast<unsigned char>(closed[name.begin])) != 0 && after_name != ':' && after_name != '=';
}

Result<std::vector<TrialResult>> run_trials(Assembler& assembler, const isa::Target& target,
                                            const std::vector<Trial>& trials, std::stop_token stop) {
  std::vector<TrialResult> results(trials.size(), TrialResult{.refusal = "this is not one instruction"});
  std::string source;
  std::vector<Offset> starts;
  std::map<std::string, std::int64_t> in_force;
  for (const Trial& trial : trials) {
    for (const auto& [name, value] : trial.symbols) {
      const auto [entry, is_new] = in_force.try_emplace(name, value);
      if (is_new || entry->second != value) source += formatted(".set {}, {}\n", name, entry->second = value);
    }
    starts.push_back(source.size());
    source += is_lone_instruction(trial.text) ? trial.text + "\n" : "\n";
  }
  const AssemblyRequest request{.file = make_source("trial", std::move(source)),
                                .options = {.target = target, .wants_canonical_text = true}};
  const Result<Program> program = assembler.assemble(request, Files(), std::move(stop));
  if (!program) return program.error();

  const auto trial_at = [&](Span span) {
    return std::ranges::upper_bound(starts, span.range.begin) - starts.begin() - 1;
  };
  for (const Instruction& instruction : program->instructions) {
    const Form& form = program->form_of(instruction);
    results.at(trial_at(instruction.span)) = {.bytes = {form.bytes().begin(), form.bytes().end()},
                                              .canonical = std::string(program->string(form.canonical)),
                                              .awaits_address = form.awaits_address};
  }
  for (const Fault& fault : program->faults) {
    // A label that is undefined here may well be defined where the line belongs.
    if (!fault.is_error() || !fault.statement || fault.kind == FaultKind::Layout) continue;
    const auto trial = trial_at(fault.statement);
    if (trial < 0 || fault.offset > starts[trial] + trials[trial].text.size()) continue;
    results[trial] = {.refusal = std::string(program->string(fault.message)),
                      .refusal_offset = fault.offset - starts[trial]};
  }
  return results;
}

}  // namespace gfxasm
