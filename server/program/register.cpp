#include "program/register.h"

#include <array>

#include "base/format.h"

namespace gfxasm {

std::string name_of(Register registers) {
  static constexpr std::array<std::string_view, 14> stems{
      "", "v", "s", "a", "ttmp", "vcc", "exec", "flat_scratch", "xnack_mask", "m0", "scc", "mode", "null", ""};
  const std::string_view stem = stems.at(static_cast<size_t>(registers.file));
  if (stem.empty() || registers.file >= RegisterFile::M0) return std::string(stem);
  if (registers.file >= RegisterFile::Vcc) {
    return formatted("{}{}", stem, registers.count == 2 ? "" : registers.first == 0 ? "_lo" : "_hi");
  }
  if (registers.count > 1) return formatted("{}[{}:{}]", stem, registers.first, registers.first + registers.count - 1);
  return formatted("{}{}{}", stem, registers.first,
                   registers.half == RegisterHalf::Whole ? ""
                   : registers.half == RegisterHalf::Low ? ".l"
                                                         : ".h");
}

}  // namespace gfxasm
