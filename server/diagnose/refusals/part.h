// Reads one operand or modifier of a line that the assembler refused, and so left no record of.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/text_range.h"
#include "program/register.h"

namespace gfxasm::refusals {

/// The symbols that had numbers where the line stands.
using Symbols = std::map<std::string, std::int64_t>;

/// Nothing unless `text` is an integer expression.
std::optional<std::int64_t> value_of(std::string_view text, const Symbols& symbols);

enum class PartKind : std::uint8_t {
  /// Not understood. It is never blamed for its kind.
  Other,
  /// Of a numbered file.
  Register,
  /// `vcc`, `m0`: a name that some target has.
  Special,
  /// `[v0, v4, v9]`.
  List,
  Number,
  /// One word that has no number: a label, an undefined symbol, `mrt0`.
  Name,
  Off,
  Modifier,
};

/// Its ranges count from the start of the line.
struct Part {
  PartKind kind = PartKind::Other;
  TextRange range;
  std::string_view text;

  /// What is left without `-`, `|...|`, `neg()`, `abs()` and `sext()`. Of a modifier, its name.
  TextRange core;
  std::string_view name;
  bool has_neg = false;
  bool has_abs = false;
  bool has_sext = false;

  RegisterFile file = RegisterFile::None;
  RegisterHalf half = RegisterHalf::Whole;
  std::int64_t first = 0;
  /// Less than 1 if the indices are the wrong way round. Of a list, all its registers.
  std::int64_t count = 0;
  /// The second is empty unless there is a colon.
  TextRange first_index;
  TextRange last_index;

  /// Of a number, or of a modifier's value.
  std::optional<std::int64_t> integer;
  std::optional<double> real;
  /// What follows a modifier's colon; nothing if there is no colon.
  std::optional<TextRange> value;

  bool is_vector() const { return kind == PartKind::Register && !is_scalar_register(); }
  bool is_scalar_register() const {
    return kind == PartKind::Special || file == RegisterFile::Sgpr || file == RegisterFile::Ttmp;
  }
  bool overlaps(const Part& other) const {
    return file == other.file && first < other.first + other.count && other.first < first + count;
  }
};

Part read_operand(std::string_view line, TextRange range, const Symbols& symbols);
Part read_modifier(std::string_view line, TextRange range, const Symbols& symbols);

}  // namespace gfxasm::refusals
