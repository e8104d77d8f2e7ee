#include "diagnose/llvm_words.h"

#include <array>

#include "base/strings.h"

namespace gfxasm {
namespace {

/// LLVM's messages that speak of its own workings, by how they start.
constexpr auto plainer_messages = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Encountered a .endif", "there is no '.if' for this '.endif'"},
    {"Encountered a .elseif", "there is no '.if' for this '.elseif', or it comes after the '.else'"},
    {"Encountered a .else", "there is no '.if' for this '.else', or it has one already"},
    {"expected relocatable expression", "this comes neither to a number nor to an address plus a number"},
    {"invalid number of bytes", "this size is negative or too large"},
    {"single quote way too long", "single quotes hold one character, and this one is not closed after it"},
    {"unterminated string constant", "this string is never closed by '\"'"},
    {"literal value out of range for directive", "this number is too large: a value has at most 64 bits"},
});

}  // namespace

std::string in_plain_words(std::string_view message) {
  for (const auto& [start, plainer] : plainer_messages) {
    if (message.starts_with(start)) return std::string(plainer);
  }
  std::string text(trimmed(message));
  if (text.ends_with('.') || text.ends_with('!')) text.pop_back();
  if (text.size() > 1 && std::islower(static_cast<unsigned char>(text[1])) != 0) text[0] = lower_case(text)[0];
  return text;
}

}  // namespace gfxasm
