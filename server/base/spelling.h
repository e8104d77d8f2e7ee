#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gfxasm {

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn one word into the other, ignoring
/// case. Any distance above `limit` is given as `limit + 1`.
size_t edit_distance(std::string_view left, std::string_view right, size_t limit);

/// Finds what a misspelt word was meant to be. Of equally close candidates, the first wins.
class NearestName {
 public:
  explicit NearestName(std::string_view word);
  void consider(std::string_view candidate);

  /// Empty if no candidate was close enough to be a slip of the fingers.
  const std::optional<std::string>& best() const { return best_; }

 private:
  std::string word_;
  size_t limit_;
  std::optional<std::string> best_;
};

template <typename Names>
std::optional<std::string> nearest_name(std::string_view word, const Names& candidates) {
  NearestName nearest(word);
  for (const auto& candidate : candidates) nearest.consider(candidate);
  return nearest.best();
}

/// "; did you mean 'x'?", or nothing.
std::string did_you_mean(const std::optional<std::string>& name);

}  // namespace gfxasm
