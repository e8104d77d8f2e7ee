#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/obstacles.h"
#include "cli/terminal.h"
#include "ide/pressure/stats_json.h"
#include "ide/pressure/stats_page.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::cli {
namespace {

void print_stats(Snapshot& snapshot, Format format) {
  const std::vector<KernelStats> kernels = kernel_stats(snapshot);
  if (format != Format::Json) return print(to_plain_text(stats_page(snapshot, kernels)) + "\n");
  Json list = Json::array();
  for (const KernelStats& stats : kernels) list.push_back(json_of_stats<Json>(snapshot, stats));
  print_json({{"version", 1},
              {"path", snapshot.analysis().file->path()},
              {"target", snapshot.program().target.id()},
              {"wave", snapshot.program().target.wave_size},
              {"kernels", std::move(list)}});
}

}  // namespace

ExitStatus run_stats(const Invocation& invocation) {
  if (invocation.arguments.size() != 1) return fail("'stats' takes one file");
  const std::unique_ptr<Assembler> assembler = worker::make_supervised_assembler();
  const Files files;
  Configs configs(files, invocation.config_path);
  const auto file = read_input(invocation.arguments[0], invocation, files);
  if (!file) return show_obstacles(file.error(), invocation);

  std::vector<Analysis> analyses = check_file(*file, {invocation.settings, configs, files, *assembler});
  if (analyses.size() != 1) return fail("the figures are for one target; choose it with --target");
  const ExitStatus status = show_obstacles(report_of(analyses[0]), invocation);
  Snapshot snapshot(std::move(analyses[0]));
  if (!snapshot.has_program() || snapshot.program().extent != Extent::Whole) return ExitStatus::Unchecked;
  print_stats(snapshot, invocation.format);
  return status;
}

}  // namespace gfxasm::cli
