#include "base/spelling.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace gfxasm {
namespace {

constexpr size_t longest_word = 127;

bool same_letter(char left, char right) {
  return std::tolower(static_cast<unsigned char>(left)) == std::tolower(static_cast<unsigned char>(right));
}

}  // namespace

size_t edit_distance(std::string_view left, std::string_view right, size_t limit) {
  while (!left.empty() && !right.empty() && same_letter(left.front(), right.front())) {
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  if (left.size() < right.size()) std::swap(left, right);
  if (left.size() - right.size() > limit || left.size() > longest_word) return limit + 1;

  std::array<std::array<unsigned char, longest_word + 1>, 3> rows;
  for (size_t column = 0; column <= right.size(); ++column) rows[0][column] = column;
  for (size_t row = 1; row <= left.size(); ++row) {
    auto& current = rows[row % 3];
    const auto& above = rows[(row + 2) % 3];
    const auto& two_above = rows[(row + 1) % 3];
    int least = current[0] = row;
    for (size_t column = 1; column <= right.size(); ++column) {
      const int replacement = same_letter(left[row - 1], right[column - 1]) ? 0 : 1;
      int cost = std::min({above[column] + 1, current[column - 1] + 1, above[column - 1] + replacement});
      if (row > 1 && column > 1 && same_letter(left[row - 1], right[column - 2]) &&
          same_letter(left[row - 2], right[column - 1])) {
        cost = std::min(cost, two_above[column - 2] + 1);
      }
      current[column] = cost;
      least = std::min(least, cost);
    }
    if (static_cast<size_t>(least) > limit) return limit + 1;
  }
  return std::min<size_t>(rows[left.size() % 3][right.size()], limit + 1);
}

NearestName::NearestName(std::string_view word) : word_(word), limit_(std::min<size_t>(word.size() / 3, 4)) {}

void NearestName::consider(std::string_view candidate) {
  if (candidate == word_) return;
  const size_t distance = edit_distance(word_, candidate, limit_);
  if (distance > limit_ || (best_ && distance == limit_)) return;
  limit_ = distance;
  best_ = candidate;
}

std::string did_you_mean(const std::optional<std::string>& name) {
  return name ? "; did you mean '" + *name + "'?" : "";
}

}  // namespace gfxasm
