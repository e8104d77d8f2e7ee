// What an instruction or a modifier is called on other chips. LLVM's aliases give most answers, and
// isa-db/data/renames*.txt the rest.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::isa {

enum class ReplacementKind : std::uint8_t {
  /// `code` is one mnemonic, or some modifiers, to put in the old one's place. The rest of the line stays.
  Rename,
  /// `code` is whole lines, in which `$1`, `$2`... stand for the old operands. See `rewritten_lines`.
  Rewrite,
  /// No edit follows by rule. `code` lists the mnemonics to use, if any, and `note` says how.
  Advice,
  /// The line or the modifier can go. `code` is empty.
  Remove,
};

/// Everything that it names exists on the target, but the old operands may still not fit: assemble before offering it.
struct Replacement {
  ReplacementKind kind = ReplacementKind::Rename;
  std::vector<std::string> code;
  /// It computes the same and has the same side effects.
  bool is_exact = false;
  /// Whole sentences on what differs, with `backticks` for code. Empty only if `is_exact`.
  std::string note;
};

/// What to write for `mnemonic` on `target`, best first; case and encoding suffix are ignored. If the target has the
/// name, the list is empty unless the name means something else on other chips, as `v_add_u32` does.
std::vector<Replacement> replacements_on(std::string_view mnemonic, const Target& target);

/// The lines of a `Rewrite`, given the operands of the old line. Nothing if it takes operands, but not that
/// many. The caller adds any modifiers.
std::optional<std::vector<std::string>> rewritten_lines(const Replacement& replacement,
                                                        std::span<const std::string_view> operands);

struct OtherName {
  std::string mnemonic;
  std::vector<const Chip*> chips;
};

/// What other chips call the instruction that `mnemonic` names on `target`, oldest first. Empty if the target lacks it.
std::vector<OtherName> other_names(std::string_view mnemonic, const Target& target);

/// What to write for `modifier`, given as typed ("glc", "scope:SCOPE_SYS"), on an instruction that does not take it on
/// `target`. The instruction may be named as on another chip. No result is a `Rewrite`.
std::vector<Replacement> modifier_replacements_on(std::string_view modifier, std::string_view mnemonic,
                                                  const Target& target);

}  // namespace gfxasm::isa
