#include "flow/footprint.h"

namespace gfxasm::flow {
namespace {

void add_to_footprint(Footprint& footprint, const RegisterUse& use) {
  const auto keep_highest = [&](RegisterUse& kept) {
    if (use.count() > kept.count() || (use.count() == kept.count() && use.step < kept.step)) kept = use;
  };
  const auto keep_first = [&](RegisterUse& kept) {
    if (use.step < kept.step) kept = use;
  };
  switch (use.access.registers.file) {
    case RegisterFile::Vgpr: return keep_highest(footprint.vgpr);
    case RegisterFile::Agpr: return keep_highest(footprint.agpr);
    case RegisterFile::Sgpr: return keep_highest(footprint.sgpr);
    case RegisterFile::Vcc: return keep_first(footprint.vcc);
    case RegisterFile::FlatScratch:
      if (use.access.role != FieldRole::None) keep_first(footprint.flat_scratch);
      return;
    default: return;
  }
}

bool leads_out_of_sight(const Node& node, const Unit& unit) {
  return node.opaque_call != OpaqueCall::None || node.exit == Exit::Lost || node.exit == Exit::Unknown ||
         (node.exit == Exit::Returns && unit.kind == UnitKind::Kernel);
}

}  // namespace

Index main_unit_of(const Graph& graph, Index unit) {
  const std::span<const Unit> units = graph.units();
  const bool is_second = unit > 0 && units[unit].kind == UnitKind::Kernel && units[unit - 1].label == units[unit].label;
  return is_second ? unit - 1 : unit;
}

std::vector<Footprint> footprints_of(Flow& flow, const Graph& graph) {
  const Code& code = flow.code();
  const bool can_allocate = flow.program().target.generation() >= isa::Generation::Gfx12;
  std::vector<Footprint> footprints(graph.units().size());
  std::vector<Index> counted_for(code.size(), no_index);
  for (const Node& node : graph.nodes()) {
    Footprint& footprint = footprints[main_unit_of(graph, node.unit)];
    if (leads_out_of_sight(node, graph.units()[node.unit])) footprint.is_complete = false;
    for (Index step = node.first_step; step < node.end_step; ++step) {
      if (counted_for[step] == node.unit) continue;
      counted_for[step] = node.unit;
      if (!code[step].is_known() || flow.has_unknown_registers(step)) footprint.is_complete = false;
      if (!code[step].is_known()) continue;
      if (can_allocate && code.mnemonic(step) == "s_alloc_vgpr") footprint.allocates_vgprs = true;
      for (const RegisterAccess& access : flow.accesses(step)) add_to_footprint(footprint, {step, access});
    }
  }
  return footprints;
}

}  // namespace gfxasm::flow
