// The tables of isa-db/data/modifiers.txt and isa-db/data/layouts/values.txt: what a field's values stand for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/encoding_data.h"

namespace gfxasm::isa {

struct NamedValue {
  /// None for a name that only the assembler knows.
  std::optional<std::uint64_t> number;
  /// Either may be empty.
  std::string_view name;
  std::string_view text;
};

struct ValueTable {
  Condition condition;
  std::string about;
  std::vector<NamedValue> values;
  /// For any other value, which stands in for "{}".
  std::string_view fallback;
};

/// The entries called `name`, in the order of the files, whatever their conditions.
const std::vector<ValueTable>& value_tables(std::string_view name);

/// Null if no table that applies lists `number`.
const NamedValue* find_value(std::string_view table, std::uint64_t number, const Situation& situation);

/// The name of the value, or else the number.
std::string value_name(std::string_view table, std::uint64_t number, const Situation& situation);

/// "NAME: text", or whichever of the two there is. Empty if no table that applies knows the value.
std::string value_meaning(std::string_view table, std::uint64_t number, const Situation& situation);

}  // namespace gfxasm::isa
