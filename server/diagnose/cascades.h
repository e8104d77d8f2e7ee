#pragma once

#include <set>
#include <string_view>

#include "diagnose/faults.h"

namespace gfxasm {

/// Tells the faults that only follow from an earlier one. They must be shown to it in order.
class Cascades {
 public:
  Cascades(Inquiry& inquiry, Context context) : inquiry_(inquiry), lacks_definitions_(context == Context::Fragment) {}

  bool follows_from_earlier(const Fault& fault);

 private:
  bool lacks_name(const Fault& fault);
  bool is_lost(const SymbolUse& use, int depth);
  bool lies_in_failed_block(const Fault& fault) const;
  void note_failed_block(const Fault& fault);
  void note_lost_names(const Fault& fault);

  Inquiry& inquiry_;
  /// True once an include is missing, which might have defined any symbol or macro.
  bool lacks_definitions_;
  /// Symbols and macros whose definitions failed.
  std::set<std::string_view> lost_names_;
  /// The body of a `.macro` or `.rept` whose first line failed, which LLVM then reads as if it stood alone.
  Span failed_body_;
  /// A conditional whose test failed, of which LLVM may then take the wrong branch.
  Span failed_conditional_;
  std::set<Span> failed_statements_;
};

}  // namespace gfxasm
