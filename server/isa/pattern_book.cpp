#include "isa/pattern_book.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::isa {
namespace {

using Binding = PatternBook::Binding;
using Piece = PatternBook::Piece;

/// Keeps the product of a few numbers within 64 bits.
constexpr size_t number_limit_digits = 4;

/// True if `pieces` spell all of `name`. Only then has `bindings` grown.
bool bind_pieces(std::span<const Piece> pieces, std::string_view name, size_t chip, std::vector<Binding>& bindings) {
  if (pieces.empty()) return name.empty();
  const Piece& piece = pieces.front();
  if (!name.starts_with(piece.literal)) return false;
  name.remove_prefix(piece.literal.size());
  if (piece.variable.empty()) return name.empty();

  const auto take = [&](std::string_view spelling, const PatternBook::Row* row) {
    if (!piece.allowed_keys.empty() && std::ranges::count(piece.allowed_keys, spelling) == 0) return false;
    bindings.push_back({&piece, spelling, row});
    if (bind_pieces(pieces.subspan(1), name.substr(spelling.size()), chip, bindings)) return true;
    bindings.pop_back();
    return false;
  };
  if (piece.table == nullptr) {
    const std::string_view digits = name.substr(0, name.find_first_not_of("0123456789"));
    return !digits.empty() && digits.size() <= number_limit_digits && take(digits, nullptr);
  }
  for (const PatternBook::Row& row : piece.table->rows) {
    for (const std::string_view key : row.keys) {
      if (name.starts_with(key) && row.chips[chip] && take(key, &row)) return true;
    }
  }
  return false;
}

/// Empty cells and wrapped lines leave runs of blanks behind, some of them before punctuation.
std::string tidied(std::string_view text) {
  std::string result;
  bool is_after_blank = false;
  for (size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    if (character == ' ' || character == '\n' || character == '\r') {
      is_after_blank = !result.empty();
      continue;
    }
    const bool ends_sentence = character == '.' && (index + 1 == text.size() || text[index + 1] == ' ');
    if (is_after_blank && character != ',' && character != ';' && !ends_sentence) result += ' ';
    result += character;
    is_after_blank = false;
  }
  return result;
}

}  // namespace

class PatternBook::Filler {
 public:
  Filler(const PatternBook& book, const Match& match, const Target& target)
      : book_(book), match_(match), target_(target) {}

  std::string filled(std::string_view text) const {
    std::string result;
    for (size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
      const size_t close = text.find('}', open);
      if (close == std::string_view::npos) refuse(text);
      result += text.substr(0, open);
      result += value_of(text.substr(open + 1, close - open - 1));
      text.remove_prefix(close + 1);
    }
    return result += text;
  }

 private:
  [[noreturn]] void refuse(std::string_view name) const {
    throw std::invalid_argument(formatted("'{}' means nothing in the rule for '{}'", name, match_.pattern->source));
  }

  std::string value_of(std::string_view name) const {
    if (name.starts_with('=')) return std::to_string(quotient(name.substr(1)));
    const size_t dot = name.find('.');
    for (const Binding& binding : match_.bindings) {
      if (binding.piece->variable != name.substr(0, dot)) continue;
      return dot == std::string_view::npos ? std::string(binding.spelling) : cell(binding, name.substr(dot + 1));
    }
    return name == "wave" ? std::to_string(target_.wave_size) : phrase(name);
  }

  std::string cell(const Binding& binding, std::string_view column) const {
    if (binding.row == nullptr) refuse(column);
    const std::vector<std::string_view>& columns = binding.piece->table->columns;
    const auto found = std::ranges::find(columns, column);
    if (found == columns.end()) refuse(column);
    return filled(binding.row->cells[found - columns.begin()]);
  }

  std::string phrase(std::string_view name) const {
    const auto found = book_.phrases_.find(name);
    if (found == book_.phrases_.end()) refuse(name);
    for (const Line& line : found->second) {
      if (line.chips[index_of(*target_.chip)]) return filled(line.text);
    }
    return {};
  }

  /// Evaluates `a*b/c/d`, rounded up.
  std::int64_t quotient(std::string_view expression) const {
    std::int64_t dividend = 1;
    std::int64_t divisor = 1;
    for (const std::string_view factor : split(expression, "*/")) {
      std::optional<std::int64_t> value = parse_integer(factor);
      if (!value) value = std::stoll(value_of(factor));
      const bool divides = factor.data() != expression.data() && *(factor.data() - 1) == '/';
      (divides ? divisor : dividend) *= *value;
    }
    return divisor == 0 ? 0 : (dividend + divisor - 1) / divisor;
  }

  const PatternBook& book_;
  const Match& match_;
  const Target& target_;
};

std::vector<PatternBook::Match> PatternBook::matches(std::string_view kind, std::string_view name,
                                                     const Chip& chip) const {
  std::vector<Match> found;
  const auto patterns = patterns_.find(kind);
  if (patterns == patterns_.end()) return found;
  const size_t chip_index = index_of(chip);
  std::vector<Binding> bindings;
  for (const Pattern& pattern : patterns->second) {
    if (pattern.chips[chip_index] && bind_pieces(pattern.pieces, name, chip_index, bindings)) {
      found.push_back({&pattern, std::exchange(bindings, {})});
    }
  }
  return found;
}

std::vector<PatternBook::Field> PatternBook::fields(const Match& match, const Target& target) const {
  const Filler filler(*this, match, target);
  std::vector<Field> result;
  for (const Line& line : rules_[match.pattern->rule]) {
    if (line.chips[index_of(*target.chip)]) result.push_back({line.field, tidied(filler.filled(line.text))});
  }
  return result;
}

}  // namespace gfxasm::isa
