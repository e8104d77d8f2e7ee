// The registers that each kernel or function names, with all that it calls.
#pragma once

#include "flow/flow.h"
#include "program/declared_kernel.h"

namespace gfxasm::flow {

struct RegisterUse {
  /// `no_index` if there is none.
  Index step = no_index;
  RegisterAccess access;

  explicit operator bool() const { return step != no_index; }
  /// How many registers of its file reach up to it.
  int count() const { return access.registers.first + access.registers.count; }
};

struct Footprint {
  /// The first use of the highest register of each file.
  RegisterUse vgpr;
  RegisterUse agpr;
  RegisterUse sgpr;
  /// The first use of each. Of `flat_scratch`, only as an operand.
  RegisterUse vcc;
  RegisterUse flat_scratch;
  /// False if code or registers that we cannot see may be part of it.
  bool is_complete = true;
  /// True if it asks for VGPRs as it runs, with `s_alloc_vgpr`.
  bool allocates_vgprs = false;

  RegisterCounts counts() const { return {vgpr.count(), agpr.count(), sgpr.count()}; }
};

/// `unit`, or if that is a kernel's second entry, the unit of its first.
Index main_unit_of(const Graph& graph, Index unit);

/// One for each of the graph's units. What a kernel's second entry reaches counts for its main unit.
std::vector<Footprint> footprints_of(Flow& flow, const Graph& graph);

}  // namespace gfxasm::flow
