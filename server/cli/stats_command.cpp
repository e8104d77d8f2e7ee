#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/input.h"
#include "cli/obstacles.h"
#include "cli/terminal.h"
#include "ide/pressure/stats_json.h"
#include "ide/pressure/stats_page.h"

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
  OneFile input(invocation);
  const auto file = input.read();
  if (!file) return show_obstacles(file.error(), invocation);

  std::optional<Analysis> analysis = input.check(*file, Purpose::Lint);
  if (!analysis) return fail("the figures are for one target; choose it with --target");
  const ExitStatus status = show_obstacles(report_of(*analysis), invocation);
  Snapshot snapshot(std::move(*analysis));
  if (!snapshot.has_program() || snapshot.program().extent != Extent::Whole) return ExitStatus::Unchecked;
  print_stats(snapshot, invocation.format);
  return status;
}

}  // namespace gfxasm::cli
