// The text around a kernel's code.
#pragma once

#include <string>
#include <string_view>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::test {

/// A kernel `k` whose code starts on line 2 and gets an `s_endpgm`. `fields` are as "next_free_vgpr 8; accum_offset 4".
inline std::string kernel_text(std::string_view code, std::string_view fields) {
  std::string text = formatted("k:\n{}\ns_endpgm\n.rodata\n.amdhsa_kernel k\n", code);
  for (const std::string_view field : split(fields, ";")) text += formatted(".amdhsa_{}\n", trimmed(field));
  return text + ".end_amdhsa_kernel\n";
}

}  // namespace gfxasm::test
