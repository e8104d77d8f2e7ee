// Every modifier that LLVM's parser knows. These are candidates only: the parser decides where each one holds.
#pragma once

#include <span>
#include <string_view>

#include "isa/modifiers.h"

namespace gfxasm::probe {

struct ModifierSpelling {
  std::string_view name;
  isa::ModifierKind kind;
  /// It is tried on opcodes that have this slot. If empty, it is only ever a fixed part of a form.
  std::string_view slot;
  /// The names or integers to try, separated by spaces. If empty, an integer's range is searched for.
  std::string_view values;
  std::string_view group;
  /// The operand that it may resize, on images and on matrices of mixed formats.
  std::string_view resizes;
};

/// In the order that most instructions want.
std::span<const ModifierSpelling> modifier_spellings();

/// The one exception to that order that involves a required modifier: an instruction with `lds` before its cache
/// policy.
bool goes_last(std::string_view mnemonic, const ModifierSpelling& spelling);

/// Null if there is none.
const ModifierSpelling* find_spelling(std::string_view name);

}  // namespace gfxasm::probe
