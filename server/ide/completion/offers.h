#pragma once

#include <array>
#include <unordered_set>

#include "ide/completion/completion.h"

namespace gfxasm::completion {

/// Collects the items that match the typed word, in any case: from their start, or from the start of a word in them, as
/// `mfma` matches `v_mfma_f32_4x4x1f32`. Of two with one label the first counts.
class Offers {
 public:
  explicit Offers(std::string_view typed);

  /// False if `add` would drop such an item, so that it need not be built.
  bool wants(std::string_view filter, Rank rank);
  void add(Item item);
  void mark_incomplete() { is_incomplete_ = true; }

  /// The best matches first, then by rank, then as added.
  List take();

 private:
  enum class Match : std::uint8_t { Whole, Start, InnerWord, None };
  static constexpr size_t rank_count = 4;

  Match match_of(std::string_view filter) const;
  std::vector<Item>& shelf(Match match, Rank rank);

  std::string_view typed_;
  std::array<std::vector<Item>, 3 * rank_count> shelves_;
  std::unordered_set<std::string> labels_;
  bool is_incomplete_ = false;
};

}  // namespace gfxasm::completion
