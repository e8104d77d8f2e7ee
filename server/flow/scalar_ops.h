// The scalar instructions that decide where control goes, reduced to a few operations on 32-bit cells.
#pragma once

#include <bitset>
#include <vector>

#include "flow/step_filter.h"
#include "flow/value_set.h"

namespace gfxasm::flow {

/// An SGPR, a half of VCC, a TTMP, M0 or SCC. The numbers above those stand for the outcomes of tests.
using Cell = std::uint8_t;
using Cells = std::bitset<256>;
constexpr Cell scc_cell = 127;
constexpr Cell no_cell = 255;

struct ScalarSource {
  enum class Kind : std::uint8_t { Unknown, InCell, Constant, Linked };

  Kind kind = Kind::Unknown;
  Cell cell = no_cell;
  std::uint32_t constant = 0;
};

enum class Relation : std::uint8_t { Equal, Less, Greater, SignedLess, SignedGreater, HasBit };

/// Of a 64-bit value only the low half is followed, which is all that tells addresses in one section apart.
struct ScalarOp {
  enum class Kind : std::uint8_t { Other, Add, Subtract, Absolute, Select, ReadPc, Compare, Jump, BranchOnScc };

  Kind kind = Kind::Other;
  Cell destination = no_cell;
  /// A move adds zero.
  ScalarSource left;
  ScalarSource right;
  Relation relation = Relation::Equal;
  /// For a compare, SCC is set if the relation does not hold. A branch is taken if SCC is clear.
  bool is_negated = false;
  /// For a compare that other steps repeat: the cell that remembers whether the relation holds.
  Cell outcome = no_cell;
  /// All that it may change.
  Cells written;
};

/// Whether compares of two registers, of 64 bits and of single bits get a cell for their outcome.
enum class Outcomes : std::uint8_t { Forgotten, Remembered };

class ScalarOps {
 public:
  ScalarOps(const Code& code, Outcomes outcomes);

  /// Null if the step is not known, or is nothing to scalar facts.
  const ScalarOp* operator[](Index step) const {
    const Index op = code_[step].is_known() ? by_form_[code_[step].form] : no_index;
    return op == no_index ? nullptr : &ops_[op];
  }
  /// Those that have an operation.
  const StepFilter& steps() const { return steps_; }
  bool has_outcomes() const { return has_outcomes_; }

 private:
  void number_outcomes();

  const Code& code_;
  std::vector<Index> by_form_;
  std::vector<ScalarOp> ops_;
  StepFilter steps_;
  bool has_outcomes_ = false;
};

/// The values of the left side for which `relation` holds, or of the right side if `is_left` is false. Nothing if they
/// make no few ranges.
std::optional<ValueSet> values_that_pass(Relation relation, std::uint32_t other_side, bool is_left);

}  // namespace gfxasm::flow
