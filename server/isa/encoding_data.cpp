#include "isa/encoding_data.h"

#include <algorithm>
#include <array>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/data_files.h"

namespace gfxasm::isa {
namespace {

Generation generation_numbered(std::string_view number) {
  static constexpr std::array<std::string_view, 8> numbers{"6", "7", "8", "9", "10", "11", "12", "12.5"};
  return static_cast<Generation>(std::ranges::find(numbers, number) - numbers.begin());
}

bool entry_selects(std::string_view entry, const Chip& chip) {
  if (!is_digit(entry.front())) return entry == "all" || entry == chip.name || entry == chip.architecture;
  const size_t mark = entry.find_first_of("-+");
  const Generation first = generation_numbered(entry.substr(0, mark));
  if (mark == std::string_view::npos) return chip.generation == first;
  return chip.generation >= first &&
         (entry[mark] == '+' || chip.generation <= generation_numbered(entry.substr(mark + 1)));
}

}  // namespace

std::vector<std::string_view> data_lines(std::string_view name) {
  std::vector<std::string_view> lines = split(data_file(name), "\r\n");
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty() || trimmed(line).starts_with('#'); });
  return lines;
}

bool selects(std::string_view selector, const Chip& chip) {
  bool is_selected = false;
  for (const std::string_view entry : split(selector, ",")) {
    const bool takes_away = entry.starts_with('!');
    if (entry_selects(entry.substr(takes_away ? 1 : 0), chip)) is_selected = !takes_away;
  }
  return is_selected;
}

}  // namespace gfxasm::isa
