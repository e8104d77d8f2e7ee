#pragma once

#include <map>
#include <memory>
#include <typeindex>

#include "flow/code.h"
#include "flow/graph.h"

namespace gfxasm::flow {

/// How many of the paths that cannot be run a graph leaves out. Each is larger and costs more than the one before.
enum class Precision : std::uint8_t {
  /// A return goes to its own call.
  Calls,
  /// Also what compares of an SGPR with a number rule out.
  Compares,
  /// Also what is ruled out by repeating a compare of two registers, or a test of one bit, and by calling the
  /// same one of several functions each time.
  RepeatedTests,
};

/// The control flow of one program, which must outlive it. Each part is worked out when it is first asked for, so one
/// thread at a time may use it.
class Flow {
 public:
  explicit Flow(const Program& program) : program_(program) {}

  const Program& program() const { return program_; }
  const Code& code();
  /// Where a precision adds nothing, or `RepeatedTests` is over budget, this is the same object as for the one before.
  const Graph& graph(Precision precision = Precision::Calls);

  /// The registers of a known step, with VGPRs as physical ones. Those that cannot be told are left out.
  std::span<const RegisterAccess> accesses(Index step);
  /// True if a bank is not known or a register number is relative, so that the step touches more than `accesses`.
  bool has_unknown_registers(Index step);

  /// The one `Result` of this flow, made by `Result(Flow&)`. Rules and editor features share analyses this way.
  template <typename Result>
  Result& shared() {
    std::shared_ptr<void>& held = shared_[typeid(Result)];
    if (!held) held = std::make_shared<Result>(*this);
    return *static_cast<Result*>(held.get());
  }

  /// What `find(graph)` gives for the most precise graph. It must give a container that can only shrink as paths are
  /// left out: the costly graphs are then made only for code that has findings.
  template <typename Find>
  auto on_feasible_paths(Find&& find) {
    const Graph* last = &graph();
    auto found = find(*last);
    for (const Precision precision : {Precision::Compares, Precision::RepeatedTests}) {
      if (found.empty() || last == &graph(precision)) continue;
      last = &graph(precision);
      found = find(*last);
    }
    return found;
  }

 private:
  struct Graphs;
  class PhysicalRegisters;

  PhysicalRegisters& physical_registers();

  const Program& program_;
  std::optional<Code> code_;
  std::map<std::type_index, std::shared_ptr<void>> shared_;
  PhysicalRegisters* physical_registers_ = nullptr;
};

}  // namespace gfxasm::flow
