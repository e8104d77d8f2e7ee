// Narrows down which chips a file may be for, from its text and the ISA database. It assembles nothing.
#pragma once

#include "project/include_tree.h"

namespace gfxasm {

/// Chips of one architecture that the text gives no way to tell apart, with one wave size.
struct Candidate {
  /// The commonest of them, which stands for all.
  isa::Target target;
  std::vector<const isa::Chip*> chips;
  /// How many statements they are sure to refuse.
  size_t sure_misses = 0;
  /// How many they would refuse if every macro and every branch were assembled.
  size_t possible_misses = 0;
};

enum class Grouping : std::uint8_t { ByKind, EachChip };

class CodeClues {
 public:
  explicit CodeClues(const IncludeTree& tree);

  /// False if no statement is an instruction, a word of code or a directive of AMDGPU's.
  bool has_any() const { return has_any_; }
  /// True if conditions read the chip's version, so that each chip may assemble other code.
  bool tests_version() const { return tests_version_; }
  /// The most instructions that one file holds outside macros.
  size_t longest_code() const { return longest_code_; }

  /// Those of `chips` that have `wave_size`, if one is given. The likeliest come first.
  std::vector<Candidate> candidates(const std::vector<const isa::Chip*>& chips, std::optional<int> wave_size,
                                    Grouping grouping) const;

 private:
  /// A mnemonic or a descriptor's field.
  struct Clue {
    /// Those that take it.
    std::vector<const isa::Chip*> chips;
    size_t sure_count = 0;
    size_t count = 0;
  };

  void read(const TreeFile& part, std::map<std::string, Clue>& by_name, std::vector<std::string>& macros);
  bool are_alike(const isa::Chip& left, const isa::Chip& right) const;

  std::vector<Clue> clues_;
  bool has_any_ = false;
  bool tests_version_ = false;
  /// How many vector instructions name `vcc_lo`, and how many `vcc`.
  size_t half_masks_ = 0;
  size_t whole_masks_ = 0;
  size_t longest_code_ = 0;
};

}  // namespace gfxasm
