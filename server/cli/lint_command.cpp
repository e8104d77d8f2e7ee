#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/format.h"
#include "cli/commands.h"
#include "cli/fixing.h"
#include "cli/jobs.h"
#include "cli/json_format.h"
#include "cli/terminal.h"
#include "cli/text_format.h"
#include "lint/fragments.h"
#include "lint/registry.h"
#include "project/discovery.h"

namespace gfxasm::cli {
namespace {

/// Each file once, in the order named. A file that is named is checked even if the settings exclude it.
std::vector<std::string> files_to_check(const std::vector<std::string>& paths, Configs& configs) {
  std::vector<std::string> files;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const bool is_folder = path != "-" && std::filesystem::is_directory(path, ignored);
    const std::vector<std::string> found = is_folder ? find_assembly_files(path, configs) : std::vector{path};
    for (const std::string& file : found) {
      if (seen.insert(std::filesystem::absolute(file, ignored).lexically_normal()).second) files.push_back(file);
    }
  }
  return files;
}

std::vector<FileReport> check_all(const std::vector<std::string>& paths, const Invocation& invocation, Configs& configs,
                                  const Files& files) {
  std::vector<std::vector<FileReport>> by_file(paths.size());
  parallel_runner(invocation.jobs)(paths.size(), [&](size_t index, Assembler& assembler) {
    const auto file = read_input(paths[index], invocation, files);
    if (!file) return by_file[index].push_back(file.error());
    for (Analysis& analysis : check_as_used(*file, {invocation.settings, configs, files, assembler}))
      by_file[index].push_back(report_of(std::move(analysis)));
  });
  std::vector<FileReport> reports;
  for (std::vector<FileReport>& of_file : by_file) std::ranges::move(of_file, std::back_inserter(reports));
  return reports;
}

void show_reports(const std::vector<FileReport>& reports, const Invocation& invocation) {
  if (invocation.format == Format::Json) return print_as_json(reports);
  const bool is_aside = fixing_takes_output(invocation);
  const TextStyle style{.has_colour = wants_colour(invocation.colour, is_aside ? STDERR_FILENO : STDOUT_FILENO),
                        .has_excerpts = invocation.format == Format::Text};
  (is_aside ? print_error : print)(format_as_text(reports, style));
}

}  // namespace

ExitStatus run_lint(const Invocation& invocation) {
  if (fixing_takes_output(invocation) && invocation.format != Format::Text && invocation.format != Format::Short)
    return fail("the report cannot have that format, since standard output is for the patch or the fixed text");
  Files files;
  Configs configs(files, invocation.config_path);
  std::vector<std::string> paths = files_to_check(invocation.arguments, configs);
  const ExitStatus fixing =
      invocation.fix_mode == FixMode::None ? ExitStatus::Clean : run_fixes(invocation, paths, configs, files);
  if (fixing == ExitStatus::Unchecked) return fixing;
  const std::vector<FileReport> reports = check_all(paths, invocation, configs, files);
  show_reports(reports, invocation);
  if (reports.empty()) return fail(formatted("found no assembly file to check in '{}'", invocation.arguments[0]));
  const std::vector<std::string>& selected = invocation.settings.selected_rules;
  if (const auto reserved = std::ranges::find_if(selected, is_reserved_rule); reserved != selected.end())
    return fail(formatted("nothing was checked for '{}', which this version does not implement", *reserved));
  if (invocation.format == Format::Text) print_error(summary_of(reports) + "\n");
  return std::max(fixing, status_of(reports, invocation.fail_on));
}

}  // namespace gfxasm::cli
