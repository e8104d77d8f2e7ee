// What is known of the scalar registers on one path.
#pragma once

#include "flow/graph.h"
#include "flow/scalar_ops.h"

namespace gfxasm::flow {

struct ScalarValue {
  enum class Kind : std::uint8_t {
    Number,
    /// Its one value is an offset in the section of the code that computed it.
    CodeAddress,
    /// It depends on a symbol that the linker places.
    Linked,
    /// Any of the code addresses in the set that `offset` numbers (flow/callee_sets.h), plus its one value.
    Callee,
  };

  ValueSet values;
  Kind kind = Kind::Number;
  /// If there is one, this is also that cell plus `offset`.
  Cell base = no_cell;
  std::uint32_t offset = 0;

  bool operator==(const ScalarValue&) const = default;
};

/// Whether sums of known numbers are known. In a loop they would make a new state in each round.
enum class Sums : std::uint8_t { Known, Forgotten };

class ScalarFacts {
 public:
  /// `pc` is the offset of the step that follows.
  void apply(const ScalarOp& op, std::uint32_t pc, Sums sums);
  /// Adds what a branch on SCC proves. False if SCC cannot have that value.
  bool assume_scc(bool is_set);
  /// Forgets all about other cells.
  void keep_only(const Cells& cells);

  ScalarValue value_of(ScalarSource source) const;
  /// Calls `change(cell, value)` for each code address in one of `cells`.
  template <typename Change>
  void change_addresses(const Cells& cells, Change&& change) {
    for (auto& [cell, value] : known_) {
      if (cells[cell] && value.kind == ScalarValue::Kind::CodeAddress) change(cell, value);
    }
  }

  size_t hash() const;
  bool operator==(const ScalarFacts&) const = default;

 private:
  /// SCC is set exactly if the cell holds one of the values.
  struct Test {
    Cell cell = no_cell;
    ValueSet passing;

    bool operator==(const Test&) const = default;
  };

  ScalarValue stored(Cell cell) const;
  ValueSet values_in(Cell cell) const;
  void store(Cell cell, const ScalarValue& value);
  bool narrow(Cell cell, const ValueSet& values);
  ScalarValue result_of(const ScalarOp& op, std::uint32_t pc, Sums sums) const;
  ScalarValue sum_of(const ScalarOp& op, Sums sums) const;
  void compare(const ScalarOp& op);

  /// By cell, and without those of which nothing is known.
  std::vector<std::pair<Cell, ScalarValue>> known_;
  Test test_;
};

/// Which questions facts are kept for.
enum class Goal : std::uint8_t {
  Jumps,
  /// The jumps that are no calls.
  Returns,
  Branches,
};

/// For each node, the cells whose values on entering it can still decide a jump's target or a branch.
std::vector<Cells> find_deciding_cells(const Code& code, const Graph& graph, const ScalarOps& ops, Goal goal);

}  // namespace gfxasm::flow
