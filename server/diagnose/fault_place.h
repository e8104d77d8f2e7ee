#pragma once

#include <map>
#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// The mnemonic, operand or modifier that holds the place where LLVM points.
Span part_at_fault(const Program& program, const Fault& fault);

/// Finds the statements of faults for which LLVM named none.
class FaultPlacer {
 public:
  explicit FaultPlacer(const Program& program) : program_(program) {}

  /// `fault` with a statement, if it has one or its message tells which: one copy for each that it concerns.
  std::vector<Fault> placed(const Fault& fault);

 private:
  void index_names();

  const Program& program_;
  /// What a name in a message points to: the uses of an undefined symbol, else its last definition, else a section's
  /// first instruction. Under the empty name, the undefined symbols in descriptors.
  std::map<std::string_view, std::vector<Span>> places_by_name_;
};

/// What stands between the first two single quotes of one of LLVM's messages.
std::string_view quoted_name(std::string_view message);

}  // namespace gfxasm
