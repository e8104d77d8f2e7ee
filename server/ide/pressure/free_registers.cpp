#include "ide/pressure/free_registers.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "flow/footprint.h"
#include "flow/liveness.h"
#include "ide/pressure/step_places.h"

namespace gfxasm {
namespace {

std::set<Index> units_that_run(const flow::Graph& graph, std::vector<Index> steps) {
  std::ranges::sort(steps);
  std::set<Index> units;
  for (const flow::Node& node : graph.nodes()) {
    const auto step = std::ranges::lower_bound(steps, node.first_step);
    if (step != steps.end() && *step < node.end_step) units.insert(flow::main_unit_of(graph, node.unit));
  }
  return units;
}

/// The registers that all of `units` have.
RegisterCounts common_registers(flow::Flow& flow, const std::set<Index>& units) {
  const std::vector<DeclaredKernel> kernels = declared_kernels(flow.program());
  const std::vector<flow::Footprint> footprints = flow::footprints_of(flow, flow.graph());
  std::optional<RegisterCounts> common;
  for (const Index unit : units) {
    const Index descriptor = flow.graph().units()[unit].descriptor;
    const RegisterCounts used = footprints[unit].counts();
    RegisterCounts own = descriptor == no_index ? used : kernels[descriptor].registers_for(used).value_or(used);
    // VGPRs beyond their share may be the AGPRs.
    if (used.vgprs > own.vgprs) own.agprs = 0;
    const RegisterCounts others = common.value_or(own);
    common = {std::min(own.vgprs, others.vgprs), std::min(own.agprs, others.agprs), std::min(own.sgprs, others.sgprs)};
  }
  return common.value_or(RegisterCounts{});
}

FreeInFile free_in_file(const flow::RegisterSet& occupied, RegisterFile file, int limit) {
  FreeInFile free{.runs = occupied.gaps(file, limit), .limit = limit};
  for (const Register run : free.runs) free.count += run.count;
  return free;
}

Text free_runs_text(std::string_view file, const FreeInFile& free) {
  Text text(formatted("{} of {} {}", free.count, free.limit, file));
  for (const Register& run : free.runs) text.plain(&run == free.runs.data() ? ": " : ", ").code(name_of(run));
  return text;
}

Page free_registers_page(const FreeRegisters& free, const Cursor& cursor, bool is_in_kernel) {
  Text title(formatted("Free before line {}", cursor.file->line_of(cursor.offset) + 1));
  if (!free.kernel.empty()) title.plain(" in ").code(free.kernel);
  BulletList files{{free_runs_text("VGPRs", free.vgprs)}};
  if (free.agprs.limit > 0) files.items.push_back(free_runs_text("AGPRs", free.agprs));
  files.items.push_back(free_runs_text("SGPRs", free.sgprs));
  Page page{{std::move(title), std::move(files)}};
  if (!is_in_kernel)
    page.add(Text("What runs after this code is not known, so only registers that it overwrites are free."));
  return page;
}

}  // namespace

std::optional<FreeRegisters> free_registers_at(Snapshot& snapshot, const Cursor& cursor) {
  const std::vector<Index> steps = steps_from_line(snapshot, cursor);
  if (steps.empty()) return std::nullopt;
  flow::Flow& flow = *snapshot.analysis().flow;
  const std::set<Index> units = units_that_run(flow.graph(), steps);
  if (units.empty()) return std::nullopt;
  const RegisterCounts limits = common_registers(flow, units);
  const flow::RegisterSet occupied = flow::occupied_before(flow, steps);
  constexpr int most_sgprs = 106;
  FreeRegisters free{.vgprs = free_in_file(occupied, RegisterFile::Vgpr, limits.vgprs),
                     .agprs = free_in_file(occupied, RegisterFile::Agpr, limits.agprs),
                     .sgprs = free_in_file(occupied, RegisterFile::Sgpr, std::min(limits.sgprs, most_sgprs))};
  const flow::Unit& unit = flow.graph().units()[*units.begin()];
  if (unit.label != no_index) free.kernel = flow.program().symbol_name(flow.program().definitions[unit.label].symbol);
  free.page = free_registers_page(free, cursor, unit.kind == flow::UnitKind::Kernel);
  return free;
}

}  // namespace gfxasm
