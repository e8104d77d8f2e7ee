#pragma once

#include <cstdint>
#include <string>

namespace gfxasm {

enum class RegisterFile : std::uint8_t {
  None,
  Vgpr,
  Sgpr,
  Agpr,
  Ttmp,
  Vcc,
  Exec,
  FlatScratch,
  XnackMask,
  M0,
  Scc,
  Mode,
  Null,
  /// Trap addresses, apertures and the other sources that only the hardware sets.
  Special,
};

enum class RegisterHalf : std::uint8_t { Whole, Low, High };

/// Consecutive 32-bit registers of one file, numbered as they are encoded. `vcc_hi` is register 1 of `Vcc`.
struct Register {
  RegisterFile file = RegisterFile::None;
  RegisterHalf half = RegisterHalf::Whole;
  std::uint16_t first = 0;
  std::uint16_t count = 0;

  bool overlaps(Register other) const {
    return file == other.file && first < other.first + other.count && other.first < first + count &&
           (half == other.half || half == RegisterHalf::Whole || other.half == RegisterHalf::Whole);
  }
  bool is_vector() const { return file == RegisterFile::Vgpr || file == RegisterFile::Agpr; }
  bool operator==(const Register&) const = default;
};

/// As assembly spells it: "v[4:7]", "v3.h", "vcc_lo". Empty for `None` and `Special`.
std::string name_of(Register registers);

}  // namespace gfxasm
