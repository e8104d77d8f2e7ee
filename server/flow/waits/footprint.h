#pragma once

#include <array>

#include "program/register.h"

namespace gfxasm::flow::waits {

/// A set of registers that may have too many members, and is quick to ask. Most instructions touch nothing that is in
/// flight, and this tells so without a look at each operation.
class Footprint {
 public:
  void add(Register registers) {
    const auto [word, low, high] = bits_of(registers);
    words_[word] |= low;
    words_[word + 1] |= high;
  }
  void add(const Footprint& other) {
    for (size_t word = 0; word < words_.size(); ++word) words_[word] |= other.words_[word];
  }
  bool may_meet(const Footprint& other) const {
    std::uint64_t shared = 0;
    for (size_t word = 0; word < words_.size(); ++word) shared |= words_[word] & other.words_[word];
    return shared != 0;
  }
  bool may_meet(Register registers) const {
    const auto [word, low, high] = bits_of(registers);
    return ((words_[word] & low) | (words_[word + 1] & high)) != 0;
  }

 private:
  /// No tuple is longer than 32, so it lies in two words at most.
  struct Bits {
    size_t word = 0;
    std::uint64_t low = 0;
    std::uint64_t high = 0;
  };

  /// 1024 VGPRs, 256 AGPRs and 128 SGPRs have a bit each. The other files share one word.
  static Bits bits_of(Register registers) {
    const size_t start = registers.file == RegisterFile::Vgpr   ? 0
                         : registers.file == RegisterFile::Agpr ? 16
                         : registers.file == RegisterFile::Sgpr ? 20
                                                                : 22;
    if (start == 22) return {start, std::uint64_t{1} << static_cast<unsigned>(registers.file), 0};
    const std::uint64_t run = (std::uint64_t{1} << registers.count) - 1;
    const unsigned shift = registers.first % 64;
    return {start + registers.first / 64, run << shift, (run >> 1) >> (63 - shift)};
  }

  std::array<std::uint64_t, 24> words_{};
};

}  // namespace gfxasm::flow::waits
