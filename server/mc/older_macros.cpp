#include "mc/older_macros.h"

#include <llvm/MC/MCAsmMacro.h>
#include <llvm/MC/MCContext.h>

#include <algorithm>
#include <optional>
#include <string>

#include "base/lexical.h"

namespace gfxasm::mc {
namespace {

bool names_parameter(const llvm::MCAsmMacro& macro, std::string_view word) {
  return std::ranges::any_of(
      macro.Parameters, [&](const llvm::MCAsmMacroParameter& each) { return std::string_view(each.Name) == word; });
}

/// Where `\()`, which expands to nothing, can cut `word` so that neither half names a parameter.
std::optional<size_t> harmless_cut(const llvm::MCAsmMacro& macro, std::string_view word) {
  for (size_t cut = 1; cut < word.size(); ++cut) {
    if (!names_parameter(macro, word.substr(0, cut)) && !names_parameter(macro, word.substr(cut))) return cut;
  }
  return std::nullopt;
}

}  // namespace

// A parameter whose name cannot be cut is renamed instead. That is the last resort, since a call may use the name.
void shield_bare_words(llvm::MCAsmMacro& macro, llvm::MCContext& context) {
  const std::string_view body = macro.Body;
  const auto for_each_name = [&](auto visit) {
    for (Offset at = 0; at < body.size();) {
      const TextRange word = word_from(body, at);
      if (names_parameter(macro, word.in(body))) visit(word, at == 0 || body[at - 1] != '\\');
      at = std::max(word.end, at + 1);
    }
  };
  std::vector<std::string_view> renamed;
  for_each_name([&](TextRange word, bool is_bare) {
    if (is_bare && !harmless_cut(macro, word.in(body))) renamed.push_back(word.in(body));
  });
  const auto is_renamed = [&](std::string_view name) { return std::ranges::count(renamed, name) > 0; };
  std::string shielded;
  size_t copied = 0;
  for_each_name([&](TextRange word, bool is_bare) {
    if (is_bare == is_renamed(word.in(body))) return;
    const size_t place = is_bare ? word.begin + harmless_cut(macro, word.in(body)).value_or(0) : word.end;
    shielded.append(body.substr(copied, place - copied)).append(is_bare ? "\\()" : "$");
    copied = place;
  });
  // LLVM looks one character past the end of the body.
  macro.Body = context.allocateString(shielded.append(body.substr(copied)) + '\n').drop_back();
  for (llvm::MCAsmMacroParameter& parameter : macro.Parameters) {
    if (is_renamed(parameter.Name)) parameter.Name = context.allocateString(parameter.Name.str() + "$");
  }
}

}  // namespace gfxasm::mc
