#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::isa {

/// The chips and wave sizes that a fact holds for. `xnack` and `sramecc` play no part.
class TargetSet {
 public:
  /// Reads what `text()` writes. Throws on anything else, since only a bug can ask for it.
  static TargetSet parse(std::string_view text);

  void add(const Target& target);
  void add(const TargetSet& other) { members_ |= other.members_; }
  bool contains(const Target& target) const;
  bool empty() const { return members_.none(); }

  /// The chips that are members with any wave size, in the order of `isa::chips()`.
  std::vector<const Chip*> chips() const;

  /// Runs of `isa::chips()`, with the wave size where only one holds: "gfx600..gfx705,gfx1010..gfx1036/32".
  std::string text() const;

  bool operator==(const TargetSet&) const = default;

 private:
  /// Two for each chip: wave32, then wave64.
  std::bitset<256> members_;
};

/// Each chip with each of its wave sizes.
std::vector<Target> all_targets();

}  // namespace gfxasm::isa
