// What the files of isa-db/data/layouts/ and isa-db/data/modifiers.txt have in common: lines, and conditions on them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::isa {

/// The lines of the data file `name`, without blank lines and those that start with `#`.
std::vector<std::string_view> data_lines(std::string_view name);

/// True if `selector` names `chip`. It is a list with commas of "all", a generation ("9", "12.5"), a range of them
/// ("6-9", "10+"), a chip ("gfx950") or an architecture ("CDNA3"); an entry that starts with `!` takes chips away.
bool selects(std::string_view selector, const Chip& chip);

/// True if `name` fits `patterns`: a list with commas of shell patterns and of sets ("@mai"). An entry that starts with
/// `!` takes names away, from all names if it comes first.
bool matches(std::string_view patterns, std::string_view name);

/// The members of a set ("@dpp_ctrl"), or the entries of a list with commas.
std::vector<std::string_view> members_of(std::string_view list);

struct FieldValue {
  std::string_view name;
  std::uint64_t value = 0;
};

/// What is known of an instruction when a condition is tested.
struct Situation {
  const Chip* chip = nullptr;
  std::string_view family;
  std::string_view mnemonic;
  /// That of the second half of a VOPD pair.
  std::string_view second_mnemonic;
  std::vector<FieldValue> fields;

  /// 0 if there is no such field.
  std::uint64_t value_of(std::string_view field) const;
};

/// The end of a line of data. An empty member asks nothing.
struct Condition {
  std::string_view chips;             ///< `on 9-10`
  std::string_view families;          ///< `in VOP1,VOP2`
  std::string_view mnemonics;         ///< `for v_cmp*`
  std::string_view second_mnemonics;  ///< `second v_dual_mov_*`
  std::string_view field_values;      ///< `if th=1,3`

  bool holds(const Situation& situation) const;
};

/// Removes `keyword` and the word after it from `words`, and returns that word. Empty if `keyword` is not there.
std::string_view take_option(std::vector<std::string_view>& words, std::string_view keyword);

/// Removes the parts of a condition from `words`.
Condition take_condition(std::vector<std::string_view>& words);

}  // namespace gfxasm::isa
