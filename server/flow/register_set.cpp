#include "flow/register_set.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace gfxasm::flow {
namespace {

constexpr int registers_per_word = 32;
constexpr std::uint64_t low_halves = 0x5555'5555'5555'5555;

struct FileWords {
  int first = 0;
  int count = 0;
};

FileWords words_of_file(RegisterFile file) {
  switch (file) {
    case RegisterFile::Vgpr: return {0, 32};
    case RegisterFile::Agpr: return {32, 8};
    case RegisterFile::Sgpr: return {40, 4};
    default: return {};
  }
}

/// Calls `visit(word, mask)` for each word that has bits for `registers`.
template <typename Visit>
void for_each_mask(Register registers, Visit visit) {
  const FileWords file = words_of_file(registers.file);
  if (file.count == 0) return;
  const std::uint64_t halves = registers.half == RegisterHalf::Whole ? ~std::uint64_t{0}
                               : registers.half == RegisterHalf::Low ? low_halves
                                                                     : ~low_halves;
  const int end = std::min(registers.first + registers.count, file.count * registers_per_word);
  for (int first = registers.first; first < end;) {
    const int place = first % registers_per_word;
    const int count = std::min(end - first, registers_per_word - place);
    visit(file.first + (first / registers_per_word), (halves >> (64 - (2 * count))) << (2 * place));
    first += count;
  }
}

}  // namespace

RegisterSet RegisterSet::all() {
  RegisterSet set;
  set.words_.fill(~std::uint64_t{0});
  return set;
}

void RegisterSet::add(Register registers) {
  for_each_mask(registers, [&](int word, std::uint64_t mask) { words_[word] |= mask; });
}

void RegisterSet::remove(Register registers) {
  for_each_mask(registers, [&](int word, std::uint64_t mask) { words_[word] &= ~mask; });
}

bool RegisterSet::overlaps(Register registers) const {
  std::uint64_t common = 0;
  for_each_mask(registers, [&](int word, std::uint64_t mask) { common |= words_[word] & mask; });
  return common != 0;
}

bool RegisterSet::contains(Register registers) const {
  std::uint64_t missing = 0;
  for_each_mask(registers, [&](int word, std::uint64_t mask) { missing |= mask & ~words_[word]; });
  return missing == 0;
}

bool RegisterSet::unite(const RegisterSet& other) {
  std::uint64_t added = 0;
  for (size_t word = 0; word < words_.size(); ++word) {
    added |= other.words_[word] & ~words_[word];
    words_[word] |= other.words_[word];
  }
  return added != 0;
}

void RegisterSet::intersect(const RegisterSet& other) {
  for (size_t word = 0; word < words_.size(); ++word) words_[word] &= other.words_[word];
}

std::vector<Register> RegisterSet::gaps(RegisterFile file, int limit) const {
  std::vector<Register> runs;
  for (int number = 0; number < limit; ++number) {
    const Register one{.file = file, .first = static_cast<std::uint16_t>(number), .count = 1};
    if (overlaps(one)) continue;
    if (!runs.empty() && runs.back().first + runs.back().count == number) {
      ++runs.back().count;
    } else {
      runs.push_back(one);
    }
  }
  return runs;
}

void RegisterTally::recount_word(int word) {
  const std::uint64_t halves = (one_.words_[word] | other_.words_[word]) & filter_.words_[word];
  const int count = std::popcount((halves | (halves >> 1)) & low_halves);
  int& total = word < words_of_file(RegisterFile::Agpr).first   ? counts_.vgprs
               : word < words_of_file(RegisterFile::Sgpr).first ? counts_.agprs
                                                                : counts_.sgprs;
  total += count - std::exchange(by_word_[word], count);
}

void RegisterTally::recount(Register changed) {
  for_each_mask(changed, [&](int word, std::uint64_t /*mask*/) { recount_word(word); });
}

void RegisterTally::recount_all() {
  for (int word = 0; word < RegisterSet::word_count; ++word) recount_word(word);
}

}  // namespace gfxasm::flow
