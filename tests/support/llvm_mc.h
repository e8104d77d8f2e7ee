// llvm-mc 22 as the oracle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::test {

/// Throws if there is no such target. A wave size of 0 means the default.
isa::Target target_named(std::string_view id, int wave_size = 0);

/// The program and the options that choose `target`. A second `-mattr` adds to the first.
std::vector<std::string> llvm_mc_command(const isa::Target& target);

struct OracleLine {
  /// Empty if llvm-mc refuses the line. A byte that awaits a relocation is 0.
  std::vector<std::uint8_t> bytes;
  /// The canonical spelling, or the error.
  std::string text;
};

/// Assembles each of `lines`, one instruction each, in one run of llvm-mc. `.l` and `.h` are allowed where the chip
/// has them, as they are in gfxasm.
std::vector<OracleLine> llvm_mc_encode(const isa::Target& target, const std::vector<std::string>& lines);

/// The object that llvm-mc writes for the file, or nothing if it refuses it.
std::optional<std::string> llvm_mc_object(const isa::Target& target, const std::string& path,
                                          const std::vector<std::string>& options = {});

}  // namespace gfxasm::test
