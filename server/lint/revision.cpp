#include "lint/revision.h"

#include <algorithm>

namespace gfxasm {
namespace {

/// A stretch of the current text that differs from the original, or is about to differ. Growth may be negative, and
/// wraps around as offsets do.
struct Stretch {
  TextRange range;
  Offset growth_so_far = 0;
  Offset growth_to_come = 0;
};

std::vector<Revision::Change> composed(std::vector<Stretch> stretches) {
  std::ranges::sort(stretches, {}, &Stretch::range);
  std::vector<Revision::Change> changes;
  Offset so_far = 0;
  Offset to_come = 0;
  Offset end = 0;
  for (const auto& [range, growth_so_far, growth_to_come] : stretches) {
    if (changes.empty() || range.begin > end) changes.push_back({{range.begin - so_far}, {range.begin + to_come}});
    end = std::max(end, range.end);
    so_far += growth_so_far;
    to_come += growth_to_come;
    changes.back().before.end = end - so_far;
    changes.back().after.end = end + to_come;
  }
  return changes;
}

}  // namespace

void Revision::apply(std::vector<Edit> edits) {
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.place.range; });
  std::vector<Stretch> stretches;
  stretches.reserve(changes.size() + edits.size());
  for (const auto& [before, after] : changes) stretches.push_back({after, after.size() - before.size()});
  std::string text;
  Offset copied = 0;
  for (const auto& [place, replacement] : edits) {
    text += TextRange{copied, place.range.begin}.in(current->text());
    text += replacement;
    copied = place.range.end;
    stretches.push_back({place.range, 0, static_cast<Offset>(replacement.size()) - place.range.size()});
  }
  text.append(current->text(), copied);
  current = std::make_shared<const SourceFile>(original->path(), std::move(text), original->byte_order_mark());
  changes = composed(std::move(stretches));
}

Offset Revision::original_offset(Offset offset) const {
  const auto next = std::ranges::upper_bound(changes, offset, {}, [](const Change& each) { return each.after.begin; });
  if (next == changes.begin()) return offset;
  const auto& [before, after] = *std::prev(next);
  return after.contains(offset) ? before.begin : before.end + (offset - after.end);
}

std::vector<Edit> Revision::edits() const {
  std::vector<Edit> list;
  list.reserve(changes.size());
  for (const auto& [before, after] : changes)
    list.push_back({{original, before}, std::string(after.in(current->text()))});
  return list;
}

}  // namespace gfxasm
