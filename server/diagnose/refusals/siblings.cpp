// Operands that would suit a close relative of the instruction, or the same one with its sources exchanged.
#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/operand_fit.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

/// `s_mov_b64` for `s_mov_b32`, if `count` is 2. Empty if the name tells no size.
std::string with_size(std::string_view name, std::int64_t count) {
  const std::string_view stem = name.substr(0, name.rfind('_') + 1);
  const std::string_view size = name.substr(stem.size());
  if (size.starts_with("dword")) return count == 1 ? formatted("{}dword", stem) : formatted("{}dwordx{}", stem, count);
  return size.starts_with('b') && parse_integer(size.substr(1)) ? formatted("{}b{}", stem, 32 * count) : "";
}

std::string on_other_unit(const std::string& name, const Mismatch& mismatch) {
  if (mismatch.operand->role == isa::OperandRole::Read) return name == "s_mov_b32" ? "v_readfirstlane_b32" : "";
  return name.starts_with("v_") ? "s" + name.substr(1) : name.starts_with("s_") ? "v" + name.substr(1) : "";
}

}  // namespace

std::optional<Mend> commuted(const Reading& reading) {
  constexpr auto commutative = std::to_array<std::string_view>(
      {"add", "addc", "mul", "mac", "fmac", "fmaak", "fma", "mad", "min", "max", "and", "or", "xor"});
  const std::vector<std::string_view> words = split(reading.clause.resolved.typed.name, "_");
  const std::vector<const isa::Operand*>& slots = reading.best().slots;
  const size_t first =
      std::ranges::find_if(slots, [](auto* slot) { return slot != nullptr && slot->name == "src0"; }) - slots.begin();
  // A modifier such as `op_sel` would stay with the place, not with the operand.
  if (first + 1 >= slots.size() || words.size() < 3 || !reading.clause.modifiers.empty() ||
      std::ranges::count(commutative, words[words[1] == "dual" ? 2 : 1]) == 0) {
    return std::nullopt;
  }
  const Part& left = reading.clause.operands[first];
  const Part& right = reading.clause.operands[first + 1];
  return Mend{formatted("swap {} and {}", quoted(left.text), quoted(right.text)),
              {{left.range, std::string(right.text)}, {right.range, std::string(left.text)}}};
}

std::optional<Mend> sibling_instruction(const Reading& reading) {
  const isa::TypedMnemonic& typed = reading.clause.resolved.typed;
  for (const Mismatch& mismatch : reading.best().mismatches) {
    std::string sibling;
    if (mismatch.flaw == Flaw::Kind) sibling = on_other_unit(typed.name, mismatch);
    if (mismatch.flaw == Flaw::Width) sibling = with_size(typed.name, registers_in(reading.line, *mismatch.part));
    if (!sibling.empty() && sibling != typed.name) return write_instead(reading.clause.mnemonic, sibling);
  }
  return std::nullopt;
}

}  // namespace gfxasm::refusals
