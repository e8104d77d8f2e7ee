// Proves each row of the bit layouts against llvm-mc, with the cases of layout_cases.txt.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/files.h"
#include "base/format.h"
#include "base/strings.h"
#include "isa/encoding.h"
#include "isa/encoding_layouts.h"
#include "support/chip_families.h"
#include "support/llvm_mc.h"
#include "support/paths.h"

namespace gfxasm::isa::oracle_layouts {
namespace {

/// An instruction, the same with one change, and the fields that the change must move, as in "vdst=7".
struct Change {
  std::string before;
  std::string after;
  std::vector<std::string_view> expected;
};

/// `pattern` with each choice at its first alternative, but the one that opens at `place` replaced by `alternative`.
std::string instantiated(std::string_view pattern, size_t place, std::string_view alternative) {
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '{') {
      text += pattern[at];
      continue;
    }
    text += at == place ? alternative : pattern.substr(at + 1, pattern.find('|', at) - at - 1);
    at = pattern.find('}', at);
  }
  return text;
}

std::vector<Change> changes_for(std::string_view cases, const Chip& chip) {
  std::vector<Change> changes;
  for (const std::string_view line : split(cases, "\r\n")) {
    if (line.starts_with('#') || !selects(line.substr(0, line.find(' ')), chip)) continue;
    const std::string_view pattern = line.substr(line.find(' '));
    const std::string before = instantiated(pattern, std::string_view::npos, "");
    for (size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{', open + 1)) {
      const size_t bar = pattern.find('|', open);
      for (const std::string_view choice : split(pattern.substr(bar, pattern.find('}', open) - bar), "|")) {
        const size_t arrow = choice.find('>');
        changes.push_back(
            {before, instantiated(pattern, open, choice.substr(0, arrow)), split(choice.substr(arrow + 1), ",")});
      }
    }
  }
  return changes;
}

/// The other kinds hold what no operand or modifier can change.
bool is_variable(const LayoutRow& row) {
  using enum FieldKind;
  const bool is_fixed =
      row.kind == Encoding || row.kind == Extension || row.kind == Implied || row.kind == Fixed || row.kind == Unused;
  return !is_fixed && !(row.name == "scale_opcode" && row.condition.chips == "9");
}

struct Coverage {
  std::set<const LayoutRow*> rows;
  /// For the chip in hand: each field that an instruction showed, and whether a change has moved it.
  std::map<std::string, bool> fields;
  std::set<std::string_view> families;
};

std::string place_of(const LaidOutInstruction& instruction, const PlacedField& field) {
  // The short encodings share their extension words, and the scalar and vector ones their literal.
  const bool is_shared = matches("DPP,DPP8,SDWA", field.row->layouts[0]) || field.row->kind == FieldKind::Literal;
  return formatted("{} {} at bit {}", is_shared ? field.row->layouts[0] : instruction.situation.family, field.row->name,
                   field.bits[0].low);
}

void check_change(const Target& target, const Change& change, const test::OracleLine& before,
                  const test::OracleLine& after, Coverage& coverage) {
  INFO(formatted("{}: '{}' gives '{}'; '{}' gives '{}'", target.id(), trimmed(change.before), before.text,
                 trimmed(change.after), after.text));
  CHECK((!before.bytes.empty() && !after.bytes.empty()));
  if (before.bytes.empty() || after.bytes.empty()) return;
  const LaidOutInstruction instruction = lay_out(target, after.text, after.bytes);
  coverage.families.insert(instruction.situation.family);
  for (const PlacedField& field : instruction.fields) {
    const bool is_idle = field.row->modifiers.empty() && field.row->subjects.empty() &&
                         field.row->kind != FieldKind::Opcode && instruction.operand_in(field).empty();
    if (is_variable(*field.row) && !is_idle) coverage.fields.emplace(place_of(instruction, field), false);
  }
  const std::vector<Field> fields = decode_fields(target, after.text, after.bytes);
  std::vector<std::uint8_t> difference = after.bytes;
  for (size_t index = 0; index < std::min(before.bytes.size(), difference.size()); ++index)
    difference[index] ^= before.bytes[index];
  for (const std::string_view expectation : change.expected) {
    INFO(std::string(expectation));
    const std::vector<std::string_view> parts = split(expectation, "=");
    const Field* const field = find_field(fields, parts[0]);
    CHECK(field != nullptr);
    if (field == nullptr) continue;
    if (parts.size() == 2) CHECK(field->number() == parse_integer(parts[1]).value());
    bool has_moved = false;
    for (const BitRun run : field->bits) {
      has_moved = has_moved || bits_at(difference, run.low, run.width()) != 0;
      for (int bit = run.low; bit <= run.high; ++bit) difference[bit / 8] &= ~(1 << (bit % 8));
    }
    CHECK(has_moved);
    coverage.rows.insert(instruction.find(parts[0])->row);
    coverage.fields[place_of(instruction, *instruction.find(parts[0]))] = true;
  }
  CHECK_MESSAGE(std::ranges::count(difference, 0) == std::ssize(difference),
                "other bits moved: ", hex_words(difference));
}

void check_chip(const Target& target, std::string_view cases, Coverage& coverage) {
  const std::vector<Change> changes = changes_for(cases, *target.chip);
  std::vector<std::string> lines;
  for (const Change& change : changes) lines.insert(lines.end(), {change.before, change.after});
  const std::vector<test::OracleLine> encoded = test::llvm_mc_encode(target, lines);
  coverage.fields.clear();
  coverage.families.clear();
  for (size_t index = 0; index < changes.size(); ++index) {
    check_change(target, changes[index], encoded[2 * index], encoded[2 * index + 1], coverage);
  }
  for (const auto& field : coverage.fields) CHECK_MESSAGE(field.second, target.id(), ": never moved: ", field.first);
  for (const std::string_view line : data_lines("data/layouts/families.txt")) {
    const std::vector<std::string_view> words = split(line, " ");
    if (selects(words[0], *target.chip))
      CHECK_MESSAGE(coverage.families.contains(words[2]), target.id(), ": no case for ", std::string(words[2]));
  }
}

TEST_CASE("changing one operand or modifier changes exactly its field") {
  const auto cases = Files().read(test::source_path("tests/oracle/layout_cases.txt"));
  REQUIRE(cases);
  Coverage coverage;
  for (const std::string_view chip : test::representative_chips)
    check_chip(test::target_named(chip), (*cases)->text(), coverage);
  for (const LayoutRow& row : layout_rows()) {
    if (is_variable(row))
      CHECK_MESSAGE(coverage.rows.contains(&row), "never moved: ", std::string(row.layouts[0]), " ",
                    std::string(row.line));
  }
}

}  // namespace
}  // namespace gfxasm::isa::oracle_layouts
