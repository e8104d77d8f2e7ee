// The words after the operands: `glc`, `offset:16`, `op_sel:[0,1]`, `scope:SCOPE_SYS`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "isa/target.h"
#include "isa/value_range.h"

namespace gfxasm::isa {

enum class ModifierKind : std::uint8_t {
  /// `glc`.
  Flag,
  /// `offset:16`.
  Integer,
  /// `op_sel:[0,1]`.
  List,
  /// `scope:SCOPE_SYS`.
  Named,
};

/// What an integer modifier takes in place of a number. symbolic_operands.h lists the names.
enum class ModifierSyntax : std::uint8_t {
  None,
  /// `offset:swizzle(SWAP,1)`.
  Swizzle,
  /// `format:[BUF_FMT_32_FLOAT]`.
  BufferFormat,
};

struct ModifierValue {
  /// "SCOPE_SYS", "15".
  std::string_view text;
  /// The width that the operand `Modifier::resizes` needs with this value and the example's other modifiers; or 0.
  int operand_bits = 0;
};

/// A modifier as one form of one instruction takes it.
struct Modifier {
  /// Without the colon.
  std::string_view name;
  ModifierKind kind = ModifierKind::Flag;
  ModifierSyntax syntax = ModifierSyntax::None;
  /// The form needs it, or another of its `group`.
  bool is_required = false;
  /// Modifiers with the same group stand in each other's place: "dpp_ctrl", "omod", "offset". Otherwise empty.
  std::string_view group;
  /// Other modifiers of the form that LLVM refuses beside this one.
  std::vector<std::string_view> excludes;
  /// The flag may be written with "no" in front, as in `noglc`.
  bool is_negatable = false;

  /// For `Integer`, the value. For `List`, each entry. For `Named`, the numbers that may replace the names, if any.
  std::optional<ValueRange> range;
  /// For `Named`, the names. For `Integer`, empty unless only these values are valid or they resize an operand.
  std::vector<ModifierValue> values;
  /// For `List`, the entries that LLVM prints. It tolerates other lengths for `op_sel` and its kin.
  int list_length = 0;
  /// The entries, from 0, that cannot leave their default: LLVM refuses or ignores another value.
  std::vector<int> fixed_entries;
  /// What follows the colon when the modifier is left out, such as "0" or "[1,1]". Empty if no value means that.
  std::string_view default_value;
  /// The name of the operand whose width follows this modifier, if any.
  std::string_view resizes;
  /// A whole valid spelling, such as "offset:1".
  std::string_view example;
};

/// Every modifier of any target, sorted.
std::vector<std::string_view> modifier_names();

/// Those that some instruction of the target takes, sorted.
std::vector<std::string_view> modifier_names(const Target& target);

bool has_modifier(const Target& target, std::string_view name);

/// The chips on which some instruction takes the modifier.
std::vector<const Chip*> chips_with_modifier(std::string_view name);

/// The definition that isa-db/generated/forms.txt refers to as, for example, "offset.3".
const Modifier& modifier_with_id(std::string_view id);

}  // namespace gfxasm::isa
