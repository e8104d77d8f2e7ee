#include "lint/check.h"

#include <algorithm>
#include <exception>

#include "base/format.h"
#include "base/utf8.h"
#include "diagnose/faults.h"
#include "flow/flow.h"
#include "lint/assemble.h"
#include "lint/file_notices.h"
#include "lint/own_assembler/second_opinion.h"
#include "lint/run_rules.h"
#include "lint/silencer.h"
#include "project/discovery.h"
#include "project/file_settings.h"

namespace gfxasm {
namespace {

constexpr size_t most_diagnostics = 500;

/// Keeps the gravest.
void cap(Analysis& analysis) {
  std::vector<Diagnostic>& diagnostics = analysis.diagnostics;
  const size_t total = diagnostics.size();
  if (total <= most_diagnostics) return;
  std::ranges::stable_sort(
      diagnostics, {}, [](const Diagnostic& each) { return std::pair(!each.leaves_code_unchecked, each.severity); });
  const Severity gravest_hidden = diagnostics[most_diagnostics].severity;
  diagnostics.resize(most_diagnostics);
  const FileRange whole_file{analysis.file, {}};
  diagnostics.push_back({.place = whole_file,
                         .severity = std::max(gravest_hidden, Severity::Info),
                         .rule = "too-many-diagnostics",
                         .message = formatted("only {} of {} diagnostics are shown, which is the cap for one file",
                                              most_diagnostics, total)});
  sort_diagnostics(diagnostics);
}

void check_target(Analysis& analysis, Silencer& silencer, const CheckContext& context) {
  Result<Program> program = assemble_as_set(analysis, context);
  if (!program) {
    return analysis.diagnostics.push_back(
        unchecked_file(analysis.file, Severity::Error, "assembler-crash", program.error().message));
  }
  analysis.target = program->target;
  analysis.program = std::make_shared<const Program>(std::move(*program));
  analysis.flow = std::make_shared<flow::Flow>(*analysis.program);
  Inquiry inquiry(*analysis.program, context.assembler, context.stop);
  const bool may_lack_names = context.purpose != Purpose::Object && is_fragment(analysis.file->path());
  std::vector<Finding> faults = explain_faults(inquiry, may_lack_names ? Context::Fragment : Context::Complete);
  std::vector<Finding> checked = run_rules(inquiry, *analysis.flow, analysis.settings, context.purpose);
  silencer.add_shown(allow_for_file_kind(inquiry, context.purpose, faults, checked), analysis.diagnostics);
  std::ranges::move(silencer.diagnose(inquiry, std::move(faults), std::move(checked)),
                    std::back_inserter(analysis.diagnostics));
}

std::vector<Analysis> check_each_target(const SourcePtr& file, const CheckContext& context) {
  if (is_utf16(file->text())) {
    return {
        {.file = file,
         .diagnostics = {unchecked_file(file, Severity::Error, "unreadable-file",
                                        "this file is saved as UTF-16, which no assembler reads; save it as UTF-8")}}};
  }
  const FileSettings chosen = settings_for(file, context.options, context.configs, context.files);
  Silencer silencer(file, chosen.settings, context.purpose);
  Analysis unassembled{.file = file, .settings = chosen.settings};
  silencer.add_shown(chosen.diagnostics, unassembled.diagnostics);
  std::vector<Analysis> analyses(std::max<size_t>(chosen.targets.size(), 1), unassembled);
  for (size_t index = 0; index < chosen.targets.size(); ++index) {
    analyses[index].target = chosen.targets[index];
    check_target(analyses[index], silencer, context);
  }
  for (Analysis& analysis : analyses) {
    std::ranges::move(silencer.complaints_about(analysis), std::back_inserter(analysis.diagnostics));
    sort_diagnostics(analysis.diagnostics);
    if (context.purpose != Purpose::Fix) cap(analysis);
  }
  return analyses;
}

}  // namespace

std::vector<Analysis> check_file(const SourcePtr& file, const CheckContext& context) {
  try {
    return unless_other_language(file, context.purpose,
                                 [&] { return with_second_opinions(check_each_target(file, context), context); });
  } catch (const std::exception& bug) {
    const std::string message = formatted("a bug in gfxasm kept this file from being checked: {}", bug.what());
    return {{.file = file, .diagnostics = {unchecked_file(file, Severity::Error, "internal-error", message)}}};
  }
}

}  // namespace gfxasm
