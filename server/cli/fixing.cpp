#include "cli/fixing.h"

#include <algorithm>

#include "base/format.h"
#include "base/rewriting.h"
#include "base/strings.h"
#include "cli/input.h"
#include "cli/jobs.h"
#include "cli/terminal.h"
#include "cli/unified_diff.h"

namespace gfxasm::cli {
namespace {

bool reads_standard_input(const Invocation& invocation) {
  return std::ranges::count(invocation.arguments, "-") != 0;
}

Result<Done> write_revisions(const std::vector<Revision>& revisions) {
  std::vector<Rewrite> rewrites;
  rewrites.reserve(revisions.size());
  for (const Revision& revision : revisions) rewrites.push_back({revision.original, revision.current});
  return rewrite_files(rewrites);
}

void summarise(const FixOutcome& outcome, FixMode mode) {
  std::string summary = formatted("{} {} in {}", mode == FixMode::Diff ? "would fix" : "fixed",
                                  counted(outcome.applied, "problem"), counted(outcome.revisions.size(), "file"));
  if (outcome.withheld > 0) {
    summary +=
        formatted("; left {} whose fix brings an error, or does not suit every target and includer", outcome.withheld);
  }
  if (outcome.unsafe_left > 0) summary += formatted("; {} more with --unsafe-fixes", outcome.unsafe_left);
  print_error(summary + "\n");
}

}  // namespace

bool fixing_takes_output(const Invocation& invocation) {
  return invocation.fix_mode == FixMode::Diff ||
         (invocation.fix_mode == FixMode::Write && reads_standard_input(invocation));
}

ExitStatus run_fixes(const Invocation& invocation, std::vector<std::string>& paths, Configs& configs, Files& files) {
  SourcePtr input;
  if (reads_standard_input(invocation)) {
    if (paths.size() > 1) return fail("standard input cannot be fixed together with files");
    const auto read = read_input("-", invocation, files);
    if (!read) return fail("standard input: " + read.error().diagnostics[0].message);
    files.set_unsaved(input = *read);
    paths = {input->path()};
  }
  const Result<FixOutcome> outcome = fix_files({.paths = paths,
                                                .only_path = input ? input->path() : "",
                                                .boldest = invocation.boldest_fix,
                                                .options = invocation.settings,
                                                .configs = configs,
                                                .files = files,
                                                .run_jobs = parallel_runner(invocation.jobs)});
  if (input && invocation.fix_mode == FixMode::Write) {
    // An editor that filters its buffer through this must get the text back, whatever went wrong.
    if (outcome && !outcome->revisions.empty()) files.set_unsaved(input = outcome->revisions[0].current);
    print(input->stored_bytes());
  }
  if (!outcome) return fail(outcome.error().message);
  if (invocation.fix_mode == FixMode::Diff) {
    for (const Revision& revision : outcome->revisions) print(unified_diff(revision));
  } else if (!input) {
    if (const Result<Done> written = write_revisions(outcome->revisions); !written)
      return fail(written.error().message);
  }
  if (invocation.format == Format::Text) summarise(*outcome, invocation.fix_mode);
  return invocation.fix_mode == FixMode::Diff && !outcome->revisions.empty() ? ExitStatus::Findings : ExitStatus::Clean;
}

}  // namespace gfxasm::cli
