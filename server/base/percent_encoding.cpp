#include "base/percent_encoding.h"

#include <cctype>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm {

std::string percent_encoded(std::string_view path) {
  std::string encoded;
  for (const char character : path) {
    const auto byte = static_cast<unsigned char>(character);
    encoded += std::isalnum(byte) != 0 || contains("/-._~", {&character, 1}) ? std::string(1, character)
                                                                             : formatted("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace gfxasm
