// Files named like assembly hold many things. This tells them apart by their text alone.
#pragma once

#include <cstdint>
#include <string_view>

namespace gfxasm {

enum class FileKind : std::uint8_t {
  /// AMDGPU assembly as LLVM reads or prints it, and whatever shows no sign of being anything else.
  Amdgpu,
  /// AMDGPU code for the assembler of CLRadeonExtender.
  Clrx,
  /// AMDGPU code for AMD's own shader assembler.
  Sp3,
  /// Assembly for another processor, or C.
  Foreign,
};

FileKind kind_of_file(std::string_view text);

/// True for a file that a search of folders should pass over. One that cannot be read is not, so that it is reported.
bool is_foreign_file(std::string_view path);

}  // namespace gfxasm
