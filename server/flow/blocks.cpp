#include "flow/blocks.h"

#include <algorithm>
#include <unordered_map>

#include "program/declared_kernel.h"

namespace gfxasm::flow {
namespace {

/// `no_index` if the step is no direct branch or call, or goes to where no step starts.
Index direct_target(const Code& code, Index step) {
  if (!is_direct(code[step].transfer)) return no_index;
  const std::optional<Address> target = code.target_of(step);
  return target ? code.first_at(*target) : no_index;
}

bool ends_compiled_function(const Program& program, Index definition) {
  return definition < program.definitions.size() && program.definitions[definition].kind == DefinitionKind::Label &&
         program.symbol_name(program.definitions[definition].symbol).starts_with(".Lfunc_end");
}

bool may_reach_next(Transfer transfer) {
  return transfer == Transfer::None || transfer == Transfer::ConditionalBranch || is_call(transfer);
}

/// On gfx9, firmware that preloads a kernel's arguments starts it 256 bytes in, past the code that would load them.
/// `no_index` unless the kernel asks for that, and has such a header.
Index preloaded_entry(const Code& code, const Unit& kernel) {
  constexpr std::uint32_t header_bytes = 256;
  const Program& program = code.program();
  const DeclaredKernel declared(program, program.descriptors[kernel.descriptor], std::nullopt);
  const std::optional<DeclaredNumber> length = declared.field(".amdhsa_user_sgpr_kernarg_preload_length");
  if (!length || length->value == 0 || program.target.generation() != isa::Generation::Gfx9) return no_index;
  const Address start = code[kernel.entry_step].address;
  const Index step = code.first_at({start.section, start.offset_bytes + header_bytes});
  if (step == no_index || code.has_refusal_between(kernel.entry_step, step)) return no_index;
  const Step& before = code[step - 1];
  return !before.is_known() || !may_reach_next(before.transfer) || code.mnemonic(step - 1) == "s_nop" ? step : no_index;
}

}  // namespace

Blocks::Blocks(const Code& code) : code_(code), by_step_(code.size()), entries_(code.size()) {
  std::vector<bool> is_start(code.size() + 1);
  is_start[0] = true;
  find_named_units();
  for (const Unit& unit : named_units_) is_start[unit.entry_step] = true;
  for (Index step = 0; step < code.size(); ++step) {
    if (code[step].is_labelled) is_start[step] = true;
    if (code[step].transfer != Transfer::None || code.next(step) == no_index) is_start[step + 1] = true;
    if (const Index target = direct_target(code, step); target != no_index) is_start[target] = true;
  }
  for (Index step = 0; step < code.size(); ++step) {
    if (is_start[step]) starts_.push_back(step);
    by_step_[step] = starts_.size() - 1;
  }
  starts_.push_back(code.size());
}

void Blocks::find_named_units() {
  const Program& program = code_.program();
  std::unordered_map<std::string_view, Index> descriptors;
  for (Index index = 0; index < program.descriptors.size(); ++index)
    descriptors.try_emplace(program.text(program.descriptors[index].name), index);
  for (Index label = 0; label < program.definitions.size(); ++label) {
    const SymbolDefinition& definition = program.definitions[label];
    if (ends_compiled_function(program, label)) function_ends_.insert(definition.address);
    // A compiler makes no code for a body that cannot be reached, so what follows is another function's.
    if (ends_compiled_function(program, label + 1) && program.definitions[label + 1].address == definition.address)
      continue;
    const Index step = definition.kind == DefinitionKind::Label ? code_.first_at(definition.address) : no_index;
    if (step == no_index) continue;
    const Symbol& symbol = program.symbols[definition.symbol];
    if (const auto found = descriptors.find(program.string(symbol.name)); found != descriptors.end()) {
      named_units_.push_back({UnitKind::Kernel, step, label, found->second});
      entries_[step] = Entry::Kernel;
    } else if (symbol.is_function || (symbol.is_declared && code_[step].kind == StepKind::Written)) {
      named_units_.push_back({UnitKind::Function, step, label});
      if (symbol.is_function) entries_[step] = std::max(entries_[step], Entry::Function);
    }
  }
  std::ranges::stable_sort(named_units_, {}, &Unit::kind);
  std::vector<Unit> units;
  for (const Unit& unit : named_units_) {
    units.push_back(unit);
    const Index step = unit.kind == UnitKind::Kernel ? preloaded_entry(code_, unit) : no_index;
    if (step != no_index && entries_[step] == Entry::None)
      units.push_back({unit.kind, step, unit.label, unit.descriptor});
  }
  named_units_ = std::move(units);
}

Graph Blocks::graph_with(std::vector<Edge> jumps) const {
  std::vector<Node> nodes(starts_.size() - 1);
  for (Index block = 0; block < nodes.size(); ++block) {
    nodes[block] = {.first_step = starts_[block], .end_step = starts_[block + 1]};
    const Index last = nodes[block].last_step();
    if (may_reach_next(code_[last].transfer) && code_.next(last) != no_index) jumps.push_back({block, block + 1});
    if (const Index target = direct_target(code_, last); target != no_index) jumps.push_back({block, index_of(target)});
  }
  return {{}, {}, std::move(nodes), std::move(jumps)};
}

bool Blocks::is_end_of_code(Address address) const {
  const auto after = std::ranges::lower_bound(code_.steps(), address, {}, &Step::address);
  return after != code_.steps().begin() && (after - 1)->end() == address;
}

bool Blocks::may_stop_before_end(Index step) const {
  while (step > 0 && code_[step].kind == StepKind::Padding) --step;
  if (!code_[step].is_known() || is_call(code_[step].transfer)) return true;
  return code_.mnemonic(step) == "s_trap" || code_.mnemonic(step) == "s_sethalt";
}

}  // namespace gfxasm::flow
