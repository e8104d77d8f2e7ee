// The bit layouts of isa-db/data/layouts/, and the choice of the rows that describe one instruction.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/encoding_data.h"
#include "isa/encoding_text.h"
#include "isa/fields.h"

namespace gfxasm::isa {

/// How a field's value is read. docs/encodings.md describes each.
enum class FieldKind : std::uint8_t {
  Encoding,
  Opcode,
  Extension,
  Source,
  SgprPair,
  SgprQuad,
  Vgpr,
  PairedVgpr,
  Address,
  Agpr,
  AgprSource,
  Implied,
  Literal,
  Immediate,
  Number,
  Parameter,
  Modifier,
  Signed,
  Sign,
  Acc,
  Control,
  Fixed,
  Unused,
};

struct LayoutRow {
  /// The row as it is written in its file.
  std::string_view line;
  /// The families that it belongs to, or the extension.
  std::vector<std::string_view> layouts;
  std::vector<BitRun> bits;
  std::string_view name;
  FieldKind kind = FieldKind::Unused;
  Condition condition;
  /// The fields whose operands it acts on: a bit each, lowest first, or all of them if it is one bit wide.
  std::vector<std::string_view> subjects;
  /// The modifiers that set it.
  std::vector<std::string_view> modifiers;
};

/// Every row of every layout.
std::span<const LayoutRow> layout_rows();

struct PlacedField {
  const LayoutRow* row = nullptr;
  /// Counted from the start of the instruction.
  std::vector<BitRun> bits;
  std::uint64_t value = 0;
};

/// An instruction with its layout chosen and its operands named. It holds views into the canonical text.
struct LaidOutInstruction {
  Target target;
  /// "VOP2 DPP".
  std::string_view encoding;
  PrintedInstruction printed;
  Situation situation;
  /// No two overlap. The bits that are left over are reserved.
  std::vector<PlacedField> fields;
  /// For each operand, the name of its field. There is no such field for an operand that the opcode implies.
  std::vector<std::string> operand_names;

  const PlacedField* find(std::string_view name) const;
  /// The text of the operand called `name`; empty if the instruction has none.
  std::string_view operand(std::string_view name) const;
  /// The text of the operand that `field` holds, or of its entry in a list of addresses.
  std::string_view operand_in(const PlacedField& field) const;
  bool is(std::string_view patterns) const { return matches(patterns, printed.mnemonic); }
};

LaidOutInstruction lay_out(const Target& target, std::string_view canonical_text, std::span<const std::uint8_t> bytes);

}  // namespace gfxasm::isa
