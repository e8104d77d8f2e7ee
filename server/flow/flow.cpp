#include "flow/flow.h"

#include <utility>

#include "flow/banks.h"
#include "flow/branch_facts.h"
#include "flow/jumps.h"

namespace gfxasm::flow {

struct Flow::Graphs {
  explicit Graphs(Flow& flow)
      : ops(flow.code(), Outcomes::Forgotten), calls(follow_jumps(flow.code(), ops, Callees::Gathered)) {}

  ScalarOps ops;
  Followed calls;
  std::optional<Pruned> compares;
  std::optional<Graph> repeated_tests;
  bool has_tried_repeated_tests = false;
};

/// Keeps a list of its own for each step whose registers are not those that it names.
class Flow::PhysicalRegisters {
 public:
  explicit PhysicalRegisters(Flow& flow) : code_(flow.code()), lists_(code_.size()), is_partial_(code_.size()) {
    const Banks& banks = flow.shared<Banks>();
    const bool can_index = flow.program().target.generation() == isa::Generation::Gfx8 ||
                           flow.program().target.generation() == isa::Generation::Gfx9;
    bool is_indexing = false;
    for (Index step = 0; step < code_.size(); ++step) {
      if (!code_[step].is_known()) continue;
      const Form& form = code_.form(step);
      if (can_index && form.has(Trait::Salu) && code_.mnemonic(step).starts_with("s_set_gpr_idx_o"))
        is_indexing = code_.mnemonic(step).ends_with("_on");
      const bool is_relative = form.has(Trait::Indexed) || (is_indexing && form.has(Trait::Valu));
      if (is_relative || !banks.before(step).is_zero()) translate(step, banks.before(step), is_relative);
    }
  }

  std::span<const RegisterAccess> accesses(Index step) const {
    if (!lists_[step]) return code_.program().accesses_of(code_.form(step));
    return std::span(storage_).subspan(lists_[step]->first, lists_[step]->count);
  }
  bool is_partial(Index step) const { return is_partial_[step]; }

 private:
  void translate(Index step, const BankState& banks, bool is_relative) {
    const Form& form = code_.form(step);
    const Index first = storage_.size();
    for (RegisterAccess access : code_.program().accesses_of(form)) {
      const std::optional<Register> physical = physical_register(code_.program(), form, access, banks);
      if (!physical || (is_relative && is_offset_by_index(code_.mnemonic(step), access))) {
        is_partial_[step] = true;
        continue;
      }
      access.registers = *physical;
      storage_.push_back(access);
    }
    lists_[step] = Slice{first, static_cast<Index>(storage_.size() - first)};
  }

  static bool is_offset_by_index(std::string_view mnemonic, const RegisterAccess& access) {
    if (access.role == FieldRole::None) return false;
    const bool is_destination = access.role == FieldRole::Destination || access.role == FieldRole::ScalarDestination;
    // `s_movreld_b32` has its destination in the place of a first source.
    if (mnemonic.starts_with("s_movreld")) return true;
    if (mnemonic.starts_with("v_movreld_")) return is_destination;
    if (mnemonic.substr(1).starts_with("_movrels_")) return !is_destination;
    return mnemonic.starts_with('s') || access.registers.is_vector();
  }

  const Code& code_;
  std::vector<std::optional<Slice>> lists_;
  std::vector<bool> is_partial_;
  std::vector<RegisterAccess> storage_;
};

const Code& Flow::code() {
  if (!code_) code_.emplace(program_);
  return *code_;
}

const Graph& Flow::graph(Precision precision) {
  auto& graphs = shared<Graphs>();
  if (precision == Precision::Calls) return graphs.calls.graph;
  if (!graphs.compares) graphs.compares = prune_by_compares(code(), graphs.calls.graph, graphs.ops);
  if (precision == Precision::Compares || graphs.compares->is_over_budget) return graphs.compares->graph;
  if (!std::exchange(graphs.has_tried_repeated_tests, true)) {
    if (const ScalarOps ops(code(), Outcomes::Remembered); ops.has_outcomes() || graphs.calls.mixes_callees) {
      Pruned pruned = graphs.calls.mixes_callees
                          ? prune_by_compares(code(), follow_jumps(code(), graphs.ops, Callees::Apart).graph, ops)
                          : prune_by_compares(code(), graphs.calls.graph, ops);
      if (!pruned.is_over_budget) graphs.repeated_tests = std::move(pruned.graph);
    }
  }
  return graphs.repeated_tests ? *graphs.repeated_tests : graphs.compares->graph;
}

Flow::PhysicalRegisters& Flow::physical_registers() {
  if (physical_registers_ == nullptr) physical_registers_ = &shared<PhysicalRegisters>();
  return *physical_registers_;
}

std::span<const RegisterAccess> Flow::accesses(Index step) {
  return physical_registers().accesses(step);
}

bool Flow::has_unknown_registers(Index step) {
  return physical_registers().is_partial(step);
}

}  // namespace gfxasm::flow
