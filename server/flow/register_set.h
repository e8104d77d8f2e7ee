#pragma once

#include <array>
#include <vector>

#include "program/declared_kernel.h"

namespace gfxasm::flow {

/// Halves of physical VGPRs, AGPRs and SGPRs. Registers of any other file are never in it.
class RegisterSet {
 public:
  static RegisterSet all();

  void add(Register registers);
  void remove(Register registers);
  /// True if it has any part of them.
  bool overlaps(Register registers) const;
  bool contains(Register registers) const;
  bool empty() const { return *this == RegisterSet(); }

  /// True if that added something.
  bool unite(const RegisterSet& other);
  void intersect(const RegisterSet& other);

  /// The runs of registers below `limit` that have neither half here.
  std::vector<Register> gaps(RegisterFile file, int limit) const;

  bool operator==(const RegisterSet&) const = default;

 private:
  friend class RegisterTally;

  /// Two bits for each of 1024 VGPRs, 256 AGPRs and 128 SGPRs.
  static constexpr int word_count = 44;
  std::array<std::uint64_t, word_count> words_{};
};

/// Counts the registers with a half that is in `one` or `other`, and in `filter` too. The sets must outlive it.
class RegisterTally {
 public:
  RegisterTally(const RegisterSet& one, const RegisterSet& other, const RegisterSet& filter)
      : one_(one), other_(other), filter_(filter) {}

  /// After a change to the sets, which was of `changed` alone or of any register.
  void recount(Register changed);
  void recount_all();
  RegisterCounts counts() const { return counts_; }

 private:
  void recount_word(int word);

  const RegisterSet& one_;
  const RegisterSet& other_;
  const RegisterSet& filter_;
  std::array<int, RegisterSet::word_count> by_word_{};
  RegisterCounts counts_;
};

}  // namespace gfxasm::flow
