#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <set>
#include <thread>

#include "base/format.h"
#include "cli/commands.h"
#include "cli/json_format.h"
#include "cli/terminal.h"
#include "cli/text_format.h"
#include "project/discovery.h"
#include "worker/supervised_assembler.h"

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

size_t processor_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

std::vector<FileReport> check_all(const std::vector<std::string>& paths, const Invocation& invocation, Configs& configs,
                                  const Files& files) {
  std::vector<std::vector<FileReport>> by_file(paths.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    const std::unique_ptr<Assembler> assembler = worker::make_supervised_assembler();
    for (size_t index = next++; index < paths.size(); index = next++) {
      const auto file = read_input(paths[index], invocation, files);
      if (!file) {
        by_file[index] = {file.error()};
        continue;
      }
      for (Analysis& analysis : check_file(*file, {invocation.settings, configs, files, *assembler})) {
        by_file[index].push_back(report_of(std::move(analysis)));
      }
    }
  };
  {
    const size_t thread_count =
        std::min<size_t>(invocation.jobs != 0 ? invocation.jobs : processor_count(), paths.size());
    std::vector<std::jthread> others;
    while (others.size() + 1 < thread_count) others.emplace_back(work);
    work();
  }
  std::vector<FileReport> reports;
  for (std::vector<FileReport>& of_file : by_file) std::ranges::move(of_file, std::back_inserter(reports));
  return reports;
}

}  // namespace

ExitStatus run_lint(const Invocation& invocation) {
  const Files files;
  Configs configs(files, invocation.config_path);
  const std::vector<FileReport> reports =
      check_all(files_to_check(invocation.arguments, configs), invocation, configs, files);
  if (invocation.format == Format::Json) {
    print_as_json(reports);
  } else {
    print(format_as_text(reports, {.has_colour = wants_colour(invocation.colour, STDOUT_FILENO),
                                   .has_excerpts = invocation.format == Format::Text}));
  }
  if (reports.empty()) return fail(formatted("found no assembly file to check in '{}'", invocation.arguments[0]));
  if (invocation.format == Format::Text) print_error(summary_of(reports) + "\n");
  return status_of(reports, invocation.fail_on);
}

}  // namespace gfxasm::cli
