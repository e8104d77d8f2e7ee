#include "isa/records.h"

#include "base/strings.h"

namespace gfxasm::isa {
namespace {

/// Removes the first word from `text`, and returns it.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(text.size(), word.size() + 1));
  return word;
}

size_t next_line(std::string_view file, size_t offset) {
  const size_t end = file.find('\n', offset);
  return end == std::string_view::npos ? file.size() : end + 1;
}

/// The start of the first record after the line that holds `offset`.
size_t next_record(std::string_view file, size_t offset) {
  do {
    offset = next_line(file, offset);
  } while (offset < file.size() && file[offset] == ' ');
  return offset;
}

/// The start of the record that holds `offset`.
size_t start_of_record(std::string_view file, size_t offset) {
  while (offset > 0 && (file[offset - 1] != '\n' || file[offset] == ' ')) --offset;
  return offset;
}

Record record_between(std::string_view file, size_t begin, size_t end) {
  const size_t body = next_line(file, begin);
  return {Row(file.substr(begin, body - begin)), file.substr(body, end - body)};
}

}  // namespace

Row::Row(std::string_view line) : words_(trimmed(line)) {
  if (const size_t bar = words_.find('|'); bar != std::string_view::npos) {
    text_ = trimmed(words_.substr(bar + 1));
    words_ = trimmed(words_.substr(0, bar));
  }
}

std::string_view Row::word(size_t index) const {
  std::string_view rest = words_;
  for (; index > 0; --index) take_word(rest);
  return take_word(rest);
}

std::vector<std::string_view> Row::words_from(size_t index) const {
  std::string_view rest = words_;
  for (; index > 0; --index) take_word(rest);
  return split(rest, " ");
}

bool Row::has(std::string_view flag) const {
  std::string_view rest = words_;
  for (take_word(rest); !rest.empty();) {
    if (take_word(rest) == flag) return true;
  }
  return false;
}

std::string_view Row::field(std::string_view name) const {
  for (size_t sign = words_.find('='); sign != std::string_view::npos; sign = words_.find('=', sign + 1)) {
    if (sign > name.size() && words_[sign - name.size() - 1] == ' ' && words_.substr(0, sign).ends_with(name)) {
      std::string_view rest = words_.substr(sign + 1);
      return take_word(rest);
    }
  }
  return {};
}

std::vector<std::string_view> Row::list(std::string_view name) const {
  return split(field(name), ",");
}

std::vector<int> Row::numbers(std::string_view name) const {
  std::vector<int> result;
  for (const std::string_view item : list(name)) result.push_back(static_cast<int>(parse_integer(item).value()));
  return result;
}

std::optional<std::int64_t> Row::number(std::string_view name) const {
  return parse_integer(field(name));
}

std::optional<ValueRange> Row::range() const {
  const std::vector<std::string_view> ends = split(field("range"), ".");
  if (ends.empty()) return std::nullopt;
  return ValueRange{parse_integer(ends.at(0)).value(), parse_integer(ends.at(1)).value(), has("cut")};
}

std::vector<Row> Record::rows() const {
  std::vector<Row> result;
  for (size_t begin = 0, end = 0; begin < body.size(); begin = end) {
    end = next_line(body, begin);
    result.emplace_back(body.substr(begin, end - begin));
  }
  return result;
}

std::optional<Record> find_record(std::string_view file, std::string_view key) {
  // The comment lines at the top need no care: '#' sorts before every key.
  if (key.starts_with('#')) return std::nullopt;
  size_t low = 0;
  size_t high = file.size();
  while (low < high) {
    const size_t begin = start_of_record(file, low + (high - low) / 2);
    const std::string_view found = file.substr(begin, file.find_first_of(" \n", begin) - begin);
    if (found == key) return record_between(file, begin, next_record(file, begin));
    if (found < key) {
      low = next_record(file, begin);
    } else {
      high = begin;
    }
  }
  return std::nullopt;
}

std::vector<Record> all_records(std::string_view file) {
  std::vector<Record> records;
  for (size_t begin = 0, end = 0; begin < file.size(); begin = end) {
    end = next_record(file, begin);
    if (file[begin] != '#' && file[begin] != '\n') records.push_back(record_between(file, begin, end));
  }
  return records;
}

TargetSet targets_of_rows(const std::vector<Row>& rows, std::string_view name) {
  TargetSet targets;
  for (const Row& row : rows) {
    if (row.word(0) == name) targets.add(row.targets(1));
  }
  return targets;
}

}  // namespace gfxasm::isa
