#include "isa/target_set.h"

#include <algorithm>
#include <unordered_map>

#include "base/strings.h"

namespace gfxasm::isa {
namespace {

size_t place_of(size_t chip_index, int wave_size) {
  return 2 * chip_index + (wave_size == 64 ? 1 : 0);
}

size_t index_named(std::string_view name) {
  static const auto indices = [] {
    std::unordered_map<std::string_view, size_t> result;
    for (const Chip& chip : isa::chips()) result[chip.name] = index_of(chip);
    return result;
  }();
  return indices.at(name);
}

const std::bitset<256>& existing_targets() {
  static const auto members = [] {
    std::bitset<256> result;
    for (const Target& target : all_targets()) result.set(place_of(index_of(*target.chip), target.wave_size));
    return result;
  }();
  return members;
}

}  // namespace

TargetSet TargetSet::parse(std::string_view text) {
  TargetSet set;
  for (const std::string_view run : split(text, ",")) {
    const std::string_view names = run.substr(0, run.find('/'));
    const size_t last = index_named(names.substr(names.rfind('.') + 1));
    for (size_t index = index_named(names.substr(0, names.find('.'))); index <= last; ++index) {
      if (!run.ends_with("/64")) set.members_.set(place_of(index, 32));
      if (!run.ends_with("/32")) set.members_.set(place_of(index, 64));
    }
  }
  set.members_ &= existing_targets();
  return set;
}

void TargetSet::add(const Target& target) {
  members_.set(place_of(index_of(*target.chip), target.wave_size));
}

bool TargetSet::contains(const Target& target) const {
  return members_.test(place_of(index_of(*target.chip), target.wave_size));
}

std::vector<const Chip*> TargetSet::chips() const {
  std::vector<const Chip*> result;
  for (const Chip& chip : isa::chips()) {
    if (contains({&chip, 32}) || contains({&chip, 64})) result.push_back(&chip);
  }
  return result;
}

std::string TargetSet::text() const {
  const auto wave_mark = [&](const Chip* chip) -> std::string_view {
    if (std::ranges::all_of(chip->wave_sizes(), [&](int size) { return contains({chip, size}); })) return "";
    return contains({chip, 32}) ? "/32" : "/64";
  };
  const std::vector<const Chip*> members = chips();
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < members.size(); first = ++last) {
    const std::string_view mark = wave_mark(members[first]);
    while (last + 1 < members.size() && members[last + 1] == members[last] + 1 &&
           wave_mark(members[last + 1]) == mark) {
      ++last;
    }
    std::string& run = runs.emplace_back(members[first]->name);
    if (last != first) run.append("..").append(members[last]->name);
    run += mark;
  }
  return joined(runs, ",");
}

std::vector<Target> all_targets() {
  std::vector<Target> targets;
  for (const Chip& chip : chips()) {
    for (const int wave_size : chip.wave_sizes()) targets.push_back({&chip, wave_size});
  }
  return targets;
}

}  // namespace gfxasm::isa
