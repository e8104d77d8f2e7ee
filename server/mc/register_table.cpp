#include "mc/register_table.h"

#include <llvm/MC/MCRegisterInfo.h>

#include <array>

#include "base/strings.h"
#include "program/special_sources.h"

namespace gfxasm::mc {
namespace {

struct Stem {
  std::string_view text;
  RegisterFile file;
};

using enum RegisterFile;
constexpr std::array numbered{Stem{"VGPR", Vgpr}, Stem{"SGPR", Sgpr}, Stem{"AGPR", Agpr}, Stem{"TTMP", Ttmp}};
constexpr std::array pairs{Stem{"VCC", Vcc}, Stem{"EXEC", Exec}, Stem{"FLAT_SCR", FlatScratch},
                           Stem{"XNACK_MASK", XnackMask}};
constexpr std::array singles{Stem{"SGPR_NULL", Null}, Stem{"M0", M0}, Stem{"SCC", Scc}, Stem{"SRC_SCC", Scc},
                             Stem{"MODE", Mode}};

/// Reads names such as "VGPR4_VGPR5", "VGPR3_HI16", "TTMP4_TTMP5_gfx9plus", "VCC_LO" and "M0_gfxpre11".
Register register_named(std::string_view name) {
  for (const Stem& stem : singles) {
    if (name.starts_with(stem.text)) return {.file = stem.file, .count = 1};
  }
  for (const Stem& stem : pairs) {
    if (!name.starts_with(stem.text)) continue;
    const bool is_high = contains(name, "_HI");
    return {.file = stem.file,
            .first = is_high,
            .count = static_cast<std::uint16_t>(is_high || contains(name, "_LO") ? 1 : 2)};
  }
  for (const Stem& stem : numbered) {
    if (!name.starts_with(stem.text)) continue;
    Register registers{.file = stem.file};
    for (const std::string_view part : split(name, "_")) {
      if (part == "LO16" || part == "HI16") registers.half = part == "LO16" ? RegisterHalf::Low : RegisterHalf::High;
      if (!part.starts_with(stem.text)) continue;
      if (registers.count++ == 0) registers.first = parse_integer(part.substr(stem.text.size())).value_or(0);
    }
    return registers;
  }
  if (name == "SRC_VCCZ") return vccz_source;
  if (name == "SRC_EXECZ") return execz_source;
  if (name == "LDS_DIRECT") return lds_direct_source;
  return {.file = Special, .count = 1};
}

}  // namespace

RegisterTable::RegisterTable(const llvm::MCRegisterInfo& info) : info_(info), known_(info.getNumRegs()) {}

Register RegisterTable::operator[](unsigned llvm_register) {
  if (llvm_register == 0 || llvm_register >= known_.size()) return {};
  Register& entry = known_[llvm_register];
  if (entry.file == None) entry = register_named(info_.getName(llvm_register));
  return entry;
}

}  // namespace gfxasm::mc
