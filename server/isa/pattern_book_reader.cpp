#include <algorithm>
#include <stdexcept>

#include "base/format.h"
#include "base/strings.h"
#include "isa/pattern_book.h"

namespace gfxasm::isa {
namespace {

using Chips = PatternBook::Chips;

constexpr std::string_view blanks = " \r\n";

[[noreturn]] void refuse(std::string_view reason, std::string_view text) {
  throw std::invalid_argument(formatted("{}: '{}'", reason, text));
}

/// A generic target counts as the last real chip of its architecture, so that no architecture interrupts another.
size_t place_of(const Chip& chip) {
  size_t place = index_of(chip);
  while (chips()[place].is_generic() || chips()[place].architecture != chip.architecture) --place;
  return place;
}

/// The places of the first and the last chip of a generation, an architecture or a single chip.
std::pair<size_t, size_t> chips_named(std::string_view name) {
  std::optional<size_t> first;
  size_t last = 0;
  for (const Chip& chip : chips()) {
    if (chip.name != name && chip.architecture != name && name_of(chip.generation) != name) continue;
    last = std::max(last, place_of(chip));
    first = first.value_or(last);
  }
  if (!first) refuse("no such chip, architecture or generation", name);
  return {*first, last};
}

Chips chips_in(std::string_view condition) {
  Chips set;
  for (const std::string_view range : split(condition, ",")) {
    const size_t dots = range.find("..");
    const std::string_view from = range.substr(0, dots);
    const std::string_view to = dots == std::string_view::npos ? from : range.substr(dots + 2);
    const size_t first = from.empty() ? 0 : chips_named(from).first;
    const size_t last = to.empty() ? chips().size() : chips_named(to).second;
    for (const Chip& chip : chips()) {
      if (first <= place_of(chip) && place_of(chip) <= last) set.set(index_of(chip));
    }
  }
  return set;
}

/// Some words, and the `@condition` that may follow them.
struct Head {
  std::vector<std::string_view> words;
  Chips chips = Chips().set();

  explicit Head(std::string_view text) : words(split(text, blanks)) {
    if (words.empty() || words.front().starts_with('@')) refuse("a name is missing", text);
    if (!words.back().starts_with('@')) return;
    chips = chips_in(words.back().substr(1));
    words.pop_back();
  }
};

/// The lines that are not blank or comments. One indented by four spaces is joined to the one before.
std::vector<std::string_view> logical_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const std::string_view line : split(text, "\r\n")) {
    if (trimmed(line).empty() || trimmed(line).starts_with('#')) continue;
    if (line.starts_with("    ") && !lines.empty()) {
      lines.back() = {lines.back().begin(), line.end()};
    } else {
      lines.push_back(line);
    }
  }
  return lines;
}

PatternBook::Line read_line(std::string_view text) {
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) refuse("a colon is missing", text);
  const Head head(text.substr(0, colon));
  return {head.words.back(), head.chips, trimmed(text.substr(colon + 1))};
}

PatternBook::Row read_row(std::string_view text, size_t column_count) {
  size_t bar = text.find('|');
  Head head(text.substr(0, bar));
  std::ranges::replace(head.words, std::string_view("\"\""), std::string_view());
  PatternBook::Row row{std::move(head.words), head.chips, {}};
  while (bar != std::string_view::npos) {
    const size_t start = bar + 1;
    bar = text.find('|', start);
    row.cells.push_back(trimmed(text.substr(start, bar - start)));
  }
  if (row.cells.size() > column_count) refuse("more cells than columns", text);
  row.cells.resize(column_count);
  return row;
}

}  // namespace

class PatternBook::Reader {
 public:
  explicit Reader(PatternBook& book) : book_(book) {}

  void read(std::string_view line) {
    if (line.starts_with(' ')) return read_member(line);
    table_ = nullptr;
    is_in_rule_ = false;
    if (line.starts_with("text ")) {
      const Line phrase = read_line(line);
      book_.phrases_[phrase.field].push_back(phrase);
    } else if (line.starts_with("table ")) {
      start_table(line);
    } else {
      start_rule(line);
    }
  }

  /// Comes last, since a pattern may name a table of a later file.
  void split_patterns() {
    for (auto& [kind, patterns] : book_.patterns_) {
      for (Pattern& pattern : patterns) pattern.pieces = pieces_of(pattern.source);
    }
  }

 private:
  void read_member(std::string_view line) {
    if (table_ != nullptr) {
      table_->rows.push_back(read_row(line, table_->columns.size()));
    } else if (is_in_rule_) {
      book_.rules_.back().push_back(read_line(line));
    } else {
      refuse("an indented line belongs to no table or rule", line);
    }
  }

  void start_table(std::string_view line) {
    const std::vector<std::string_view> words = split(line, blanks);
    if (words.size() < 2 || book_.tables_.contains(words[1])) refuse("a table needs a name of its own", line);
    table_ = &book_.tables_[words[1]];
    table_->columns.assign(words.begin() + 2, words.end());
  }

  void start_rule(std::string_view line) {
    const Head head(line);
    if (head.words.size() < 2) refuse("a rule needs a pattern", line);
    for (const std::string_view source : std::span(head.words).subspan(1)) {
      book_.patterns_[head.words.front()].push_back({source, {}, head.chips, book_.rules_.size()});
    }
    book_.rules_.emplace_back();
    is_in_rule_ = true;
  }

  std::vector<Piece> pieces_of(std::string_view source) const {
    std::vector<Piece> pieces;
    while (!source.empty()) {
      const size_t open = source.find('{');
      pieces.push_back({.literal = source.substr(0, open)});
      if (open == std::string_view::npos) break;
      const size_t close = source.find('}', open);
      if (close == std::string_view::npos) refuse("a brace is not closed", source);
      read_variable(source.substr(open + 1, close - open - 1), pieces.back());
      source.remove_prefix(close + 1);
    }
    return pieces;
  }

  /// Reads `variable:table=key,key`, of which only the table is required.
  void read_variable(std::string_view text, Piece& piece) const {
    const size_t equals = text.find('=');
    if (equals != std::string_view::npos) piece.allowed_keys = split(text.substr(equals + 1), ",");
    const std::vector<std::string_view> names = split(text.substr(0, equals), ":");
    if (names.empty()) refuse("a table's name is missing", text);
    piece.variable = names.front();
    if (names.back() == "number") return;
    const auto table = book_.tables_.find(names.back());
    if (table == book_.tables_.end()) refuse("no such table", text);
    piece.table = &table->second;
  }

  PatternBook& book_;
  Table* table_ = nullptr;
  bool is_in_rule_ = false;
};

PatternBook::PatternBook(const std::vector<DataFile>& files) {
  Reader reader(*this);
  for (const DataFile& file : files) {
    for (const std::string_view line : logical_lines(file.text)) reader.read(line);
  }
  reader.split_patterns();
}

}  // namespace gfxasm::isa
