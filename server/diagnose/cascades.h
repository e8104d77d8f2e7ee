#pragma once

#include <set>
#include <string_view>

#include "diagnose/faults.h"

namespace gfxasm {

/// Tells the faults that only follow from an earlier one. They must be shown to it in order.
class Cascades {
 public:
  Cascades(Inquiry& inquiry, Context context) : inquiry_(inquiry), lacks_definitions_(context == Context::Fragment) {}

  /// If `fault` is that a symbol has no value because it was computed from an undefined one, the same fault where that
  /// one is used. Otherwise `fault` itself.
  Fault traced_to_root(const Fault& fault);

  bool follows_from_earlier(const Fault& fault);

 private:
  /// The use of an undefined symbol that leaves `use` without a value: itself, or one in a chain of assignments.
  const SymbolUse* root_of(const SymbolUse& use);
  bool lacks_name(const Fault& fault);
  bool lies_in_failed_block(const Fault& fault) const;
  void note_failed_block(const Fault& fault);
  void note_lost_names(const Fault& fault);
  void lose_every_name_in(Span span);

  Inquiry& inquiry_;
  /// True once an include is missing, which might have defined any symbol or macro.
  bool lacks_definitions_;
  /// Symbols and macros that a failed statement may have been meant to define.
  std::set<std::string_view> lost_names_;
  /// For each definition; worked out when first needed.
  std::vector<const SymbolUse*> roots_;
  /// A block whose first line failed, and whose body LLVM then reads as if it stood alone.
  Span failed_block_;
  /// A conditional whose test failed, of which LLVM may then take the wrong branch.
  Span failed_conditional_;
  std::set<Span> failed_statements_;
};

}  // namespace gfxasm
