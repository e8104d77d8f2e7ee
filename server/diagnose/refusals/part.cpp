#include "diagnose/refusals/part.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/register_names.h"
#include "program/expression.h"

namespace gfxasm::refusals {
namespace {

/// Beyond this an index is nonsense, and sums of indices could overflow.
constexpr std::int64_t largest_index = std::int64_t{1} << 40;

constexpr auto files_by_prefix = std::to_array<std::pair<std::string_view, RegisterFile>>({
    {"v", RegisterFile::Vgpr},
    {"s", RegisterFile::Sgpr},
    {"acc", RegisterFile::Agpr},
    {"a", RegisterFile::Agpr},
    {"ttmp", RegisterFile::Ttmp},
});

TextRange trimmed_range(std::string_view line, size_t begin, size_t end) {
  while (begin < end && (line[begin] == ' ' || line[begin] == '\t')) ++begin;
  while (begin < end && (line[end - 1] == ' ' || line[end - 1] == '\t')) --end;
  return TextRange::between(begin, end);
}

bool strip(std::string_view line, TextRange& range, std::string_view opening, std::string_view closing) {
  const std::string_view text = range.in(line);
  if (text.size() <= opening.size() + closing.size() || !text.starts_with(opening) || !text.ends_with(closing))
    return false;
  range = trimmed_range(line, range.begin + opening.size(), range.end - closing.size());
  return true;
}

/// `indices` is what follows the letters of the file: "7", "[7]" or "[a:a+1]".
bool read_indices(std::string_view line, TextRange indices, const Symbols& symbols, Part& part) {
  const bool has_brackets = strip(line, indices, "[", "]");
  if (!has_brackets && !std::ranges::all_of(indices.in(line), is_digit)) return false;
  const size_t colon = indices.in(line).find(':');
  const bool has_colon = colon != std::string_view::npos;
  part.first_index = has_colon ? trimmed_range(line, indices.begin, indices.begin + colon) : indices;
  if (has_colon) part.last_index = trimmed_range(line, indices.begin + colon + 1, indices.end);
  // Without brackets, a leading zero does not mean octal.
  while (!has_brackets && part.first_index.size() > 1 && line[part.first_index.begin] == '0') ++part.first_index.begin;
  const auto first = value_of(part.first_index.in(line), symbols);
  const auto last = has_colon ? value_of(part.last_index.in(line), symbols) : first;
  const auto is_sane = [](auto index) { return index && *index > -largest_index && *index < largest_index; };
  if (!is_sane(first) || !is_sane(last)) return false;
  part.first = *first;
  part.count = *last - *first + 1;
  return true;
}

bool read_register(std::string_view line, const Symbols& symbols, Part& part) {
  TextRange range = part.core;
  const RegisterHalf half = strip(line, range, "", ".l")   ? RegisterHalf::Low
                            : strip(line, range, "", ".h") ? RegisterHalf::High
                                                           : RegisterHalf::Whole;
  for (const auto& [prefix, file] : files_by_prefix) {
    TextRange indices = range;
    if (!strip(line, indices, prefix, "") || !read_indices(line, indices, symbols, part)) continue;
    part.kind = PartKind::Register;
    part.file = file;
    part.half = half;
    return true;
  }
  if (word_from(line, part.core.begin) != part.core || isa::chips_with_special_register(part.core.in(line)).empty())
    return false;
  part.kind = PartKind::Special;
  return true;
}

void read_list(std::string_view line, TextRange entries, const Symbols& symbols, Part& part) {
  for (const std::string_view text : split(entries.in(line), ",")) {
    const TextRange range = TextRange::of(text, line);
    Part entry{.core = trimmed_range(line, range.begin, range.end)};
    if (!read_register(line, symbols, entry) || entry.kind != PartKind::Register) return;
    part.count += entry.count;
  }
  part.kind = PartKind::List;
}

std::optional<double> parse_real(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || text.find_first_of(".eE") == std::string_view::npos)
    return std::nullopt;
  return value;
}

void read_constant(std::string_view line, const Symbols& symbols, Part& part) {
  part.integer = value_of(part.core.in(line), symbols);
  if (!part.integer) part.real = parse_real(part.core.in(line));
  if (part.integer || part.real) {
    part.kind = PartKind::Number;
  } else if (word_from(line, part.core.begin) == part.core && !is_digit(line[part.core.begin])) {
    part.kind = part.core.in(line) == "off" ? PartKind::Off : PartKind::Name;
  }
}

}  // namespace

std::optional<std::int64_t> value_of(std::string_view text, const Symbols& symbols) {
  return evaluate(text, [&](TextRange name) {
    const auto found = symbols.find(std::string(name.in(text)));
    return found == symbols.end() ? std::nullopt : std::optional(found->second);
  });
}

Part read_operand(std::string_view line, TextRange range, const Symbols& symbols) {
  Part part{.range = range, .text = range.in(line), .core = range};
  part.has_sext = strip(line, part.core, "sext(", ")");
  const bool has_minus = strip(line, part.core, "-", "");
  part.has_neg = has_minus || strip(line, part.core, "neg(", ")");
  part.has_abs = strip(line, part.core, "|", "|") || strip(line, part.core, "abs(", ")");
  if (TextRange entries = part.core; strip(line, entries, "[", "]")) {
    read_list(line, entries, symbols, part);
  } else if (!part.core.empty() && !read_register(line, symbols, part)) {
    // In front of a number, a minus is only its sign.
    if (has_minus && !part.has_abs) part = {.range = range, .text = part.text, .core = range};
    read_constant(line, symbols, part);
  }
  part.name = part.core.in(line);
  return part;
}

Part read_modifier(std::string_view line, TextRange range, const Symbols& symbols) {
  Part part{.kind = PartKind::Modifier, .range = range, .text = range.in(line), .core = word_from(line, range.begin)};
  part.name = part.core.in(line);
  const Offset colon = skip_blanks(line, part.core.end);
  if (colon < range.end && line[colon] == ':') {
    part.value = trimmed_range(line, colon + 1, range.end);
    part.integer = value_of(part.value->in(line), symbols);
  }
  return part;
}

}  // namespace gfxasm::refusals
