#include <unistd.h>

#include <algorithm>

#include "base/format.h"
#include "cli/baselines.h"
#include "cli/commands.h"
#include "cli/file_selection.h"
#include "cli/fixing.h"
#include "cli/github_format.h"
#include "cli/input.h"
#include "cli/jobs.h"
#include "cli/json_format.h"
#include "cli/progress_bar.h"
#include "cli/sarif_format.h"
#include "cli/summary.h"
#include "cli/terminal.h"
#include "cli/text_format.h"
#include "lint/fragments.h"
#include "lint/registry.h"

namespace gfxasm::cli {
namespace {

std::vector<FileReport> check_all(const std::vector<std::string>& paths, const Invocation& invocation, Configs& configs,
                                  const Files& files, const Baselines& baselines) {
  std::vector<std::vector<FileReport>> by_file(paths.size());
  ProgressBar progress(paths.size());
  parallel_runner(invocation.jobs)(paths.size(), [&](size_t index, Assembler& assembler) {
    if (const auto file = read_input(paths[index], invocation, files)) {
      const Purpose purpose = baselines.governs(paths[index]) ? Purpose::Baseline : Purpose::Lint;
      for (Analysis& analysis : check_as_used(*file, {invocation.settings, configs, files, assembler, purpose}))
        by_file[index].push_back(report_of(std::move(analysis)));
    } else {
      by_file[index].push_back(file.error());
    }
    progress.advance();
  });
  std::vector<FileReport> reports;
  for (std::vector<FileReport>& of_file : by_file) std::ranges::move(of_file, std::back_inserter(reports));
  return reports;
}

/// Why the run as a whole checks less than was asked, if it does.
std::optional<Error> shortfall_of(const Invocation& invocation, const FileSelection& selection) {
  if (selection.paths.empty() && !selection.has_dropped_names)
    return Error{formatted("found no assembly file to check in '{}'", invocation.arguments[0])};
  return std::nullopt;
}

void show_reports(const std::vector<FileReport>& reports, const Invocation& invocation,
                  const std::optional<Error>& shortfall) {
  if (invocation.format == Format::Json) return print_as_json(reports);
  if (invocation.format == Format::Sarif) return print_as_sarif(reports, shortfall);
  if (invocation.format == Format::Github) return print(format_for_github(reports));
  const bool is_aside = fixing_takes_output(invocation);
  const TextStyle style{.has_colour = wants_colour(invocation.colour, is_aside ? STDERR_FILENO : STDOUT_FILENO),
                        .has_excerpts = invocation.format == Format::Text};
  (is_aside ? print_error : print)(format_as_text(reports, style));
}

void show_summary(const std::vector<FileReport>& reports, const Invocation& invocation, size_t hidden_by_baseline) {
  if (reports.empty() || (invocation.format != Format::Text && !invocation.shows_statistics)) return;
  if (invocation.shows_statistics || merged(reports).size() > 1) print_error(summary_by_rule(reports));
  print_error(summary_of(reports, hidden_by_baseline) + "\n");
}

}  // namespace

ExitStatus run_lint(const Invocation& invocation) {
  if (fixing_takes_output(invocation) && invocation.format != Format::Text && invocation.format != Format::Short)
    return fail("the report cannot have that format, since standard output is for the patch or the fixed text");
  Files files;
  Configs configs(files, invocation.config_path);
  FileSelection selection = select_files(invocation, configs);
  const ExitStatus fixing = invocation.fix_mode == FixMode::None || selection.paths.empty()
                                ? ExitStatus::Clean
                                : run_fixes(invocation, selection.paths, configs, files);
  if (fixing == ExitStatus::Unchecked) return fixing;
  Baselines baselines(invocation, configs);
  if (const Result<Done> read = baselines.read_for(selection.paths); !read) return fail(read.error().message);

  std::vector<FileReport> reports = check_all(selection.paths, invocation, configs, files, baselines);
  const std::optional<Error> shortfall = shortfall_of(invocation, selection);
  if (invocation.baseline_mode == BaselineMode::Write && !shortfall) {
    if (const Result<Done> written = baselines.write(reports); !written) return fail(written.error().message);
  }
  const size_t hidden = baselines.hide_known(reports);
  show_reports(reports, invocation, shortfall);
  if (shortfall) return fail(shortfall->message);
  show_summary(reports, invocation, hidden);
  return std::max(fixing, status_of(reports, invocation.fail_on));
}

}  // namespace gfxasm::cli
