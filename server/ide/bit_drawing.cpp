#include "ide/bit_drawing.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "ide/field_views.h"
#include "isa/encoding.h"

namespace gfxasm {
namespace {

constexpr int word_bits = 32;
/// A digit, and the gap or the border after it.
constexpr size_t bit_columns = 2;
constexpr size_t most_name_lines = 3;

/// The bits of one field that lie side by side in one row.
struct BitBox {
  isa::BitRun bits;
  size_t field = 0;

  size_t inner_width() const { return bits.width() * bit_columns - 1; }
};

/// From the highest bit down.
std::vector<BitBox> boxes_in(const Inspection& inspection, isa::BitRun row) {
  std::vector<BitBox> boxes;
  for (size_t index = 0; index < inspection.fields.size(); ++index) {
    for (const isa::BitRun run : inspection.fields[index].field.bits) {
      const isa::BitRun shared{std::min(run.high, row.high), std::max(run.low, row.low)};
      if (shared.width() > 0) boxes.push_back({shared, index});
    }
  }
  std::ranges::sort(boxes, std::greater(), [](const BitBox& box) { return box.bits.high; });
  return boxes;
}

/// The number of each box's highest bit, and of the row's lowest, where there is room.
std::string bit_numbers(const std::vector<BitBox>& boxes) {
  std::string line;
  const auto put = [&](int bit) {
    const size_t column = (boxes.front().bits.high - bit) * bit_columns + 1;
    if (column > line.size()) line.append(column - line.size(), ' ').append(std::to_string(bit));
  };
  for (const BitBox& box : boxes) put(box.bits.high);
  put(boxes.back().bits.low);
  return line;
}

std::string box_border(const std::vector<BitBox>& boxes, std::string line, const char* joint, const char* corner) {
  for (const BitBox& box : boxes) {
    for (size_t column = 0; column < box.inner_width(); ++column) line += "─";
    line += &box == &boxes.back() ? corner : joint;
  }
  return line;
}

/// Adds a line that holds `content_of(box)` in each box.
template <typename Content>
void add_box_line(BitDrawing& drawing, const std::vector<BitBox>& boxes, Content content_of) {
  std::string line = "│";
  for (const BitBox& box : boxes) {
    const size_t begin = line.size();
    line += formatted("{:^{}}", content_of(box), box.inner_width());
    drawing.highlights.push_back({drawing.lines.size(), TextRange::between(begin, line.size()), box.field});
    line += "│";
  }
  drawing.lines.push_back(std::move(line));
}

void add_box_row(BitDrawing& drawing, const Inspection& inspection, isa::BitRun row) {
  const std::vector<BitBox> boxes = boxes_in(inspection, row);
  if (boxes.empty()) return;
  drawing.lines.push_back(bit_numbers(boxes));
  drawing.lines.push_back(box_border(boxes, "┌", "┬", "┐"));
  add_box_line(drawing, boxes, [&](const BitBox& box) {
    return joined(binary_text(inspection.instruction.bytes, {&box.bits, 1}), " ");
  });
  // A name that is wider than its box goes on below, as far as there are lines. Fixed bits are not worth that.
  for (size_t line = 0; line < most_name_lines; ++line) {
    const auto piece_of_name = [&](const BitBox& box) {
      const std::string& name = inspection.fields[box.field].field.name;
      if ((name == "reserved" || name == "encoding") && name.size() > box.inner_width()) return std::string();
      return name.substr(std::min(line * box.inner_width(), name.size()), box.inner_width());
    };
    if (std::ranges::all_of(boxes, &std::string::empty, piece_of_name)) break;
    add_box_line(drawing, boxes, piece_of_name);
  }
  drawing.lines.push_back(box_border(boxes, "└", "┴", "┘"));
}

void add_field_rows(BitDrawing& drawing, const Inspection& inspection, size_t width) {
  std::vector<isa::Field> fields(inspection.fields.size());
  std::ranges::transform(inspection.fields, fields.begin(), &InspectedField::field);
  const Table table = field_table(fields, width);
  const std::string text = to_plain_text({{table}});
  const std::vector<std::string_view> lines = split(text, "\n");
  drawing.lines.emplace_back(lines.at(0));
  const size_t name_column = lines[0].find(table.headings.at(1));
  size_t field = 0;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    if (!line.starts_with(' ')) {
      const TextRange name = TextRange::between(name_column, name_column + fields.at(field).name.size());
      drawing.highlights.push_back({drawing.lines.size(), name, field++});
    }
    drawing.lines.emplace_back(line);
  }
}

}  // namespace

BitDrawing draw_bits(const Inspection& inspection, size_t width) {
  const EncodedInstruction& instruction = inspection.instruction;
  BitDrawing drawing{
      .lines = {instruction.canonical,
                formatted("{} on {}, wave{}: {}", isa::encoding_name(instruction.target, instruction.bytes),
                          instruction.target.chip->name, instruction.target.wave_size, hex_bytes(instruction.bytes))}};
  if (inspection.expansion_count > 1) {
    drawing.lines.push_back(
        formatted("Instruction {} of {} from this line", inspection.expansion + 1, inspection.expansion_count));
  }
  drawing.lines.emplace_back();
  const int row_bits = width > word_bits * bit_columns + 1 ? word_bits : word_bits / 2;
  for (int word = 0; word < std::ssize(instruction.bytes) * 8; word += word_bits) {
    for (int low = word + word_bits - row_bits; low >= word; low -= row_bits)
      add_box_row(drawing, inspection, {low + row_bits - 1, low});
  }
  drawing.lines.emplace_back();
  add_field_rows(drawing, inspection, width);
  for (const std::string& note : inspection.notes) {
    drawing.lines.emplace_back();
    std::ranges::move(wrapped_clauses(note, width), std::back_inserter(drawing.lines));
  }
  return drawing;
}

}  // namespace gfxasm
