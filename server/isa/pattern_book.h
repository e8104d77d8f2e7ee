// Text about names, composed from patterns and vocabulary tables. docs/descriptions.md defines the format.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/data_files.h"
#include "isa/target.h"

namespace gfxasm::isa {

/// The parsed files. It points into their text, which must outlive it, and never changes, so threads may share it.
class PatternBook {
 public:
  /// By `index_of`.
  using Chips = std::bitset<128>;

  struct Line {
    std::string_view field;
    Chips chips;
    std::string_view text;
  };

  struct Row {
    std::vector<std::string_view> keys;
    Chips chips;
    std::vector<std::string_view> cells;
  };

  struct Table {
    std::vector<std::string_view> columns;
    std::vector<Row> rows;
  };

  /// A stretch of fixed text and the variable that follows it, if any.
  struct Piece {
    std::string_view literal;
    std::string_view variable;
    /// Null for a number.
    const Table* table = nullptr;
    /// Empty if every key of the table is allowed.
    std::vector<std::string_view> allowed_keys;
  };

  struct Pattern {
    std::string_view source;
    std::vector<Piece> pieces;
    Chips chips;
    /// Its place in `rules_`.
    size_t rule = 0;
  };

  struct Binding {
    const Piece* piece;
    std::string_view spelling;
    /// Null for a number.
    const Row* row;
  };

  /// It points into the name that was matched.
  struct Match {
    const Pattern* pattern;
    std::vector<Binding> bindings;
  };

  struct Field {
    std::string_view name;
    std::string text;
  };

  /// Throws `std::invalid_argument` on a malformed line, since only a bug can put one in the binary.
  explicit PatternBook(const std::vector<DataFile>& files);
  PatternBook(const PatternBook&) = delete;
  PatternBook& operator=(const PatternBook&) = delete;

  /// The patterns of that kind which fit `name` on `chip`, in the order of the files.
  std::vector<Match> matches(std::string_view kind, std::string_view name, const Chip& chip) const;

  /// The lines of the matched rule that hold on `target`, filled in. Throws if one names something undefined.
  std::vector<Field> fields(const Match& match, const Target& target) const;

  /// By kind.
  const std::map<std::string_view, std::vector<Pattern>>& patterns() const { return patterns_; }

 private:
  class Reader;
  class Filler;

  std::map<std::string_view, Table> tables_;
  std::map<std::string_view, std::vector<Line>> phrases_;
  std::map<std::string_view, std::vector<Pattern>> patterns_;
  std::vector<std::vector<Line>> rules_;
};

}  // namespace gfxasm::isa
