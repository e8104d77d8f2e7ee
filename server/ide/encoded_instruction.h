#pragma once

#include <string>
#include <vector>

#include "ide/page.h"
#include "isa/fields.h"
#include "isa/target.h"

namespace gfxasm {

struct Instruction;
struct Program;

/// One instruction with its bytes, wherever it came from: a file, a command line or the disassembler.
struct EncodedInstruction {
  isa::Target target;
  /// As the user wrote it, with any macro arguments put in. Empty if it was decoded.
  std::string written;
  std::string canonical;
  std::vector<std::uint8_t> bytes;
  /// True if some bits are left as zero for the linker.
  bool awaits_address = false;
};

constexpr const char* unknown_address_note =
    "The bits that hold an address are not known here; those shown only keep their place.";

EncodedInstruction encoded_from(const Program& program, const Instruction& instruction);

/// As `isa::decode_fields`, but a field that awaits an address says so.
std::vector<isa::Field> fields_of(const EncodedInstruction& instruction);

bool holds_unknown_address(const EncodedInstruction& instruction, const isa::Field& field);

/// Adds its bytes and words, its size and encoding, and why it was promoted if it was.
void add_encoding(Page& page, const EncodedInstruction& instruction);

}  // namespace gfxasm
