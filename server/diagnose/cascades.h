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
  void note_lost_names(const Fault& fault);

  Inquiry& inquiry_;
  /// True once an include is missing, which might have defined any symbol or macro.
  bool lacks_definitions_;
  /// Symbols and macros whose definitions failed.
  std::set<std::string_view> lost_names_;
  Span previous_statement_;
};

}  // namespace gfxasm
