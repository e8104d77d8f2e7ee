// LLVM's description of an opcode, as plain data.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gfxasm::probe {

/// Places in `MCInstrDesc::TSFlags`, which no installed header gives (SIDefines.h, LLVM 22).
enum class Trait : std::uint8_t {
  Salu = 0,
  Vop1 = 7,
  Vop2 = 8,
  Vopc = 9,
  Vop3 = 10,
  Vop3p = 12,
  Vintrp = 13,
  Sdwa = 14,
  Dpp = 15,
  Export = 23,
  Vopd3 = 30,
  ReturningAtomic = 58,
  TiedSourceNotRead = 60,
};

/// One operand of an `MCInst`. Modifiers and hidden operands have slots too.
struct Slot {
  std::string_view name;
  /// As the database spells it, or empty.
  std::string_view type;
  bool is_definition = false;
  bool is_register = false;
  bool is_label = false;
  bool is_literal = false;
  bool is_lane_mask = false;
  /// The slot that must hold the same register, or -1.
  int tied_to = -1;
};

struct Opcode {
  unsigned number = 0;
  /// Such as "V_ADD_F32_e32_vi".
  std::string_view name;
  std::string mnemonic;
  std::uint64_t traits = 0;
  std::vector<Slot> slots;
  std::vector<std::string> implicit_reads;
  std::vector<std::string> implicit_writes;
  /// Opcodes that differ only in widths that modifiers decide share a family, and make one form.
  unsigned family = 0;

  bool has(Trait trait) const { return (traits >> static_cast<int>(trait) & 1) != 0; }
  /// -1 if there is none.
  int slot_named(std::string_view slot_name) const;
  bool has_slot(std::string_view slot_name) const { return slot_named(slot_name) >= 0; }
  bool is_image() const { return has_slot("dmask"); }
  bool is_vopd() const { return name.starts_with("V_DUAL_"); }
};

/// By number. One that has no encoding has no mnemonic either.
const std::vector<Opcode>& opcodes();

}  // namespace gfxasm::probe
