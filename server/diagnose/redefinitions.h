#pragma once

#include <map>

#include "diagnose/finding.h"
#include "program/assembly_order.h"

namespace gfxasm {

/// Explains names that are defined twice. The fixes that it proposes have not been tried.
class Redefinitions {
 public:
  explicit Redefinitions(Inquiry& inquiry) : inquiry_(inquiry), symbols_(inquiry.program) {}

  /// True if `fault` is about a second definition; `finding` then says so.
  bool explain(const Fault& fault, Finding& finding);

 private:
  void explain_repeated_label(std::string_view name, Finding& finding);

  Inquiry& inquiry_;
  SymbolIndex symbols_;
  std::map<std::string_view, SpanFix> fix_by_label_;
};

}  // namespace gfxasm
