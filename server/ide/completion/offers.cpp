#include "ide/completion/offers.h"

#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm::completion {
namespace {

bool starts_inner_word(std::string_view name, size_t at) {
  const char before = name[at - 1];
  if (before == '_' || before == '.') return true;
  return (before >= 'a' && before <= 'z' && name[at] >= 'A' && name[at] <= 'Z') || (at == 2 && name.starts_with(".L"));
}

}  // namespace

Offers::Offers(std::string_view typed) : typed_(typed) {}

Offers::Match Offers::match_of(std::string_view filter) const {
  const auto matches_at = [&](size_t at) { return equal_ignoring_case(filter.substr(at, typed_.size()), typed_); };
  if (matches_at(0)) return filter.size() == typed_.size() ? Match::Whole : Match::Start;
  // Whoever types a number wants no name that holds it.
  if (is_digit(typed_[0])) return Match::None;
  for (size_t at = 1; at + typed_.size() <= filter.size(); ++at) {
    if (starts_inner_word(filter, at) && matches_at(at)) return Match::InnerWord;
  }
  return Match::None;
}

std::vector<Item>& Offers::shelf(Match match, Rank rank) {
  return shelves_[static_cast<size_t>(match) * rank_count + static_cast<size_t>(rank)];
}

bool Offers::wants(std::string_view filter, Rank rank) {
  const Match match = match_of(filter);
  if (match == Match::None) return false;
  const bool is_full = shelf(match, rank).size() >= item_limit;
  is_incomplete_ |= is_full;
  return !is_full;
}

void Offers::add(Item item) {
  const std::string_view filter = item.filter.empty() ? item.label : item.filter;
  if (wants(filter, item.rank) && labels_.insert(item.label).second)
    shelf(match_of(filter), item.rank).push_back(std::move(item));
}

List Offers::take() {
  List list{.is_incomplete = is_incomplete_};
  for (std::vector<Item>& items : shelves_) std::move(items.begin(), items.end(), std::back_inserter(list.items));
  return list;
}

}  // namespace gfxasm::completion
