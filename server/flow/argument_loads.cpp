#include "flow/argument_loads.h"

#include <algorithm>

#include "flow/solver.h"
#include "flow/step_filter.h"

namespace gfxasm::flow {
namespace {

/// Only the low half of an address is followed.
struct ArgumentPointer {
  int sgpr = 0;
  std::int64_t offset_bytes = 0;

  bool operator==(const ArgumentPointer&) const = default;
};

const RegisterAccess* access_with_role(const Program& program, const Form& form, FieldRole role) {
  const std::span<const RegisterAccess> accesses = program.accesses_of(form);
  const auto found = std::ranges::find(accesses, role, &RegisterAccess::role);
  return found == accesses.end() ? nullptr : &*found;
}

class ArgumentPointers {
 public:
  using State = std::vector<ArgumentPointer>;

  ArgumentPointers(const Code& code, std::span<const DeclaredKernel> kernels)
      : code_(code),
        program_(code.program()),
        kernels_(kernels),
        sgpr_writes_(code, [this](Index step) { return may_write_sgpr(code_.form(step)); }) {}

  State at_entry(const Unit& unit) const {
    const std::optional<int> sgpr =
        unit.kind == UnitKind::Kernel ? kernels_[unit.descriptor].kernarg_pointer() : std::nullopt;
    return sgpr ? State{{*sgpr, 0}} : State{};
  }
  static void forget(State& state) { state.clear(); }
  static bool join(State& into, const State& from) {
    return std::erase_if(into, [&](const ArgumentPointer& each) { return std::ranges::count(from, each) == 0; }) > 0;
  }

  Index next_that_matters(const State& state, Index step, Index end_step) const {
    return state.empty() ? end_step : sgpr_writes_.next(step, end_step);
  }

  void apply(State& state, Index step) const {
    if (state.empty()) return;
    const Form& form = code_.form(step);
    if (form.has(Trait::Indexed)) return forget(state);
    const std::optional<std::int64_t> result = form.has(Trait::Salu) ? result_of(state, form) : std::nullopt;
    for (const RegisterAccess& access : program_.accesses_of(form)) {
      const Register written = access.registers;
      if (access.access != Access::Write || written.file != RegisterFile::Sgpr) continue;
      std::erase_if(state, [&](const ArgumentPointer& each) {
        return written.first <= each.sgpr && each.sgpr < written.first + written.count;
      });
      if (result) state.push_back({written.first, *result});
    }
  }

  std::optional<std::int64_t> offset_in(const State& state, const Form& form, FieldRole role) const {
    const RegisterAccess* const access = access_with_role(program_, form, role);
    if (access == nullptr || access->registers.file != RegisterFile::Sgpr) return std::nullopt;
    const auto found = std::ranges::find(state, int{access->registers.first}, &ArgumentPointer::sgpr);
    return found == state.end() ? std::nullopt : std::optional(found->offset_bytes);
  }

 private:
  bool may_write_sgpr(const Form& form) const {
    return form.has(Trait::Indexed) || std::ranges::any_of(program_.accesses_of(form), [](const RegisterAccess& each) {
             return each.access == Access::Write && each.registers.file == RegisterFile::Sgpr;
           });
  }

  std::optional<std::int64_t> result_of(const State& state, const Form& form) const {
    const std::optional<std::int64_t> left = offset_in(state, form, FieldRole::Source0);
    const std::optional<std::int64_t> pointer = left ? left : offset_in(state, form, FieldRole::Source1);
    if (!pointer) return std::nullopt;
    const std::string_view name = program_.mnemonic_of(form);
    if (name.starts_with("s_mov_b")) return pointer;
    const std::optional<std::int64_t> number = value_in(program_, form, left ? FieldRole::Source1 : FieldRole::Source0);
    if (!number) return std::nullopt;
    if (name.starts_with("s_add_") && !name.ends_with("_f32")) return *pointer + static_cast<std::int32_t>(*number);
    if (name.starts_with("s_sub_") && left) return *pointer - static_cast<std::int32_t>(*number);
    return std::nullopt;
  }

  const Code& code_;
  const Program& program_;
  std::span<const DeclaredKernel> kernels_;
  StepFilter sgpr_writes_;
};

/// Nothing if a register adds to it.
std::optional<std::int64_t> constant_offset_bytes(const Program& program, const Form& form) {
  const RegisterAccess* const added = access_with_role(program, form, FieldRole::ScalarOffset);
  if (added != nullptr && added->registers.file != RegisterFile::Null) return std::nullopt;
  const std::optional<std::int64_t> offset = value_in(program, form, FieldRole::Offset);
  const bool counts_dwords = program.target.generation() < isa::Generation::Gfx8;
  return offset && counts_dwords ? *offset * 4 : offset;
}

int bytes_loaded(std::string_view mnemonic, Register destination) {
  if (mnemonic.ends_with("i8") || mnemonic.ends_with("u8")) return 1;
  return mnemonic.ends_with("i16") || mnemonic.ends_with("u16") ? 2 : 4 * destination.count;
}

}  // namespace

std::vector<ArgumentLoad> argument_loads(Flow& flow, const Graph& graph, std::span<const DeclaredKernel> kernels) {
  const Code& code = flow.code();
  const Program& program = flow.program();
  ArgumentPointers pointers(code, kernels);
  std::vector<ArgumentLoad> loads;
  Solution(code, graph, pointers).run_all([&](Index node, Index step, const ArgumentPointers::State& state) {
    const Form& form = code.form(step);
    if (state.empty() || !form.has(Trait::Smem) || !code.mnemonic(step).starts_with("s_load_")) return;
    const std::optional<std::int64_t> base = pointers.offset_in(state, form, FieldRole::ScalarAddress);
    const std::optional<std::int64_t> offset = constant_offset_bytes(program, form);
    if (!base || !offset) return;
    const Register destination = program.accesses_of(form).front().registers;
    loads.push_back({graph.units()[graph[node].unit].descriptor, step, destination, *base + *offset,
                     bytes_loaded(code.mnemonic(step), destination)});
  });
  return loads;
}

}  // namespace gfxasm::flow
