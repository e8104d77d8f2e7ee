#include "ide/field_views.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "isa/encoding.h"

namespace gfxasm {
namespace {

constexpr size_t narrowest_meaning = 22;

}  // namespace

std::vector<std::string> wrapped_clauses(std::string_view text, size_t width) {
  std::vector<std::string> lines(1);
  for (const std::string_view word : split(text, " ")) {
    const std::string_view rest = text.substr(word.data() - text.data());
    const size_t needed = lines.back().ends_with(';') ? rest.substr(0, rest.find(';')).size() + 1 : word.size();
    if (!lines.back().empty() && lines.back().size() + 1 + needed > width) lines.emplace_back();
    lines.back().append(lines.back().empty() ? "" : " ").append(word);
  }
  return lines;
}

std::string binary_text(std::span<const std::uint8_t> bytes, std::span<const isa::BitRun> bits) {
  std::string digits;
  for (const isa::BitRun run : bits) {
    for (int bit = run.high; bit >= run.low; --bit) digits += isa::bits_at(bytes, bit, 1) != 0 ? '1' : '0';
  }
  return digits;
}

std::string bits_text(std::span<const isa::BitRun> bits) {
  std::vector<std::string> runs;
  for (const isa::BitRun run : bits)
    runs.push_back(run.width() == 1 ? std::to_string(run.low) : formatted("{}:{}", run.high, run.low));
  return joined(runs, ",");
}

std::string value_text(const isa::Field& field) {
  return field.is_signed || field.value < 1024 ? std::to_string(field.number()) : formatted("{:#x}", field.value);
}

Text meaning_text(std::string_view meaning) {
  Text text;
  for (const std::string_view word : split(meaning, " ")) {
    if (!text.runs().empty()) text.plain(" ");
    const size_t begin = word.starts_with('(') ? 1 : 0;
    const size_t end = word.find_last_not_of(begin == 1 ? ",;:.)" : ",;:.") + 1;
    if (word.find_first_of("[]|*~&<") == std::string_view::npos) {
      text.plain(word);
    } else {
      text.plain(word.substr(0, begin)).code(word.substr(begin, end - begin)).plain(word.substr(end));
    }
  }
  return text;
}

Table field_table(const std::vector<isa::Field>& fields, size_t width) {
  Table table{.headings = {"bits", "field", "value", "meaning"}};
  size_t bits_width = table.headings[0].size();
  size_t name_width = table.headings[1].size();
  size_t value_width = table.headings[2].size();
  for (const isa::Field& field : fields) {
    bits_width = std::max(bits_width, bits_text(field.bits).size());
    name_width = std::max(name_width, field.name.size());
    value_width = std::max(value_width, value_text(field).size());
  }
  const size_t taken = bits_width + name_width + value_width + 6;
  for (const isa::Field& field : fields) {
    std::vector<Text> row{bits_text(field.bits), field.name, value_text(field)};
    for (const std::string& line : wrapped_clauses(field.meaning, std::max(width, taken + narrowest_meaning) - taken)) {
      row.push_back(meaning_text(line));
      table.rows.push_back(std::move(row));
      row = std::vector<Text>(3);
    }
  }
  return table;
}

CodeBlock marked_bits(std::span<const std::uint8_t> bytes, std::span<const isa::BitRun> marked) {
  CodeBlock block{.language = "text"};
  for (int low = 0; low + 32 <= std::ssize(bytes) * 8; low += 32) {
    std::string digits = formatted("{:>3}:{:<3}", low + 31, low);
    std::string carets(digits.size(), ' ');
    for (int bit = low + 31; bit >= low; --bit) {
      const std::string_view gap = bit % 8 == 7 ? " " : "";
      const bool is_marked = std::ranges::any_of(marked, [&](auto run) { return run.low <= bit && bit <= run.high; });
      digits.append(gap).push_back(isa::bits_at(bytes, bit, 1) != 0 ? '1' : '0');
      carets.append(gap).push_back(is_marked ? '^' : ' ');
    }
    carets.erase(carets.find_last_of('^') + 1);
    if (!carets.empty()) block.lines.insert(block.lines.end(), {digits, carets});
  }
  return block;
}

}  // namespace gfxasm
