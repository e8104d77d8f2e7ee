// Reads the text of isa-db/generated in place. docs/isa-database.md describes the format. Malformed text throws, since
// only a bug can cause it.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "isa/target_set.h"
#include "isa/value_range.h"

namespace gfxasm::isa {

/// One line: words in fixed places, then flags and `name=value` fields, then free text after ` | `.
class Row {
 public:
  explicit Row(std::string_view line);

  /// Empty past the last word.
  std::string_view word(size_t index) const;
  std::vector<std::string_view> words_from(size_t index) const;
  TargetSet targets(size_t index) const { return TargetSet::parse(word(index)); }
  bool has(std::string_view flag) const;
  /// Empty if there is no such field.
  std::string_view field(std::string_view name) const;
  std::vector<std::string_view> list(std::string_view name) const;
  std::vector<int> numbers(std::string_view name) const;
  std::optional<std::int64_t> number(std::string_view name) const;
  /// From the field `range=MIN..MAX` and the flag `cut`.
  std::optional<ValueRange> range() const;
  std::string_view text() const { return text_; }

 private:
  std::string_view words_;
  std::string_view text_;
};

/// A line at the margin, whose first word is the key, and the indented lines below it.
struct Record {
  Row head;
  std::string_view body;

  std::string_view key() const { return head.word(0); }
  std::vector<Row> rows() const;
};

/// Searches by halves, so the records of `file` must be sorted by key.
std::optional<Record> find_record(std::string_view file, std::string_view key);

std::vector<Record> all_records(std::string_view file);

/// The targets of the rows `NAME TARGETS ...` that start with `name`.
TargetSet targets_of_rows(const std::vector<Row>& rows, std::string_view name);

/// Null if no item has that `name`.
template <typename Item>
const Item* find_named(const std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  return found == items.end() ? nullptr : &*found;
}

/// The enumerator whose place in `names` holds `name`.
template <typename Enum, size_t Count>
Enum enumerator_named(const std::array<std::string_view, Count>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::out_of_range("isa-db uses the unknown word '" + std::string(name) + "'");
  return static_cast<Enum>(found - names.begin());
}

}  // namespace gfxasm::isa
