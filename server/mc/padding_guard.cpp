#include "mc/padding_guard.h"

#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCObjectStreamer.h>
#include <llvm/Support/Casting.h>

#include "base/format.h"
#include "base/strings.h"
#include "program/limits.h"

namespace gfxasm::mc {
namespace {

constexpr std::uint64_t nop_bytes = 4;

std::optional<std::uint64_t> known_count(const llvm::MCExpr& expression) {
  const auto* const constant = llvm::dyn_cast<llvm::MCConstantExpr>(&expression);
  if (constant == nullptr || constant->getValue() < 0) return std::nullopt;
  return constant->getValue();
}

std::optional<std::uint64_t> remainder_after(const llvm::MCFragment& fragment, std::optional<std::uint64_t> before) {
  const bool is_alignment = fragment.getKind() == llvm::MCFragment::FT_Align;
  if (is_alignment && fragment.getAlignment() >= nop_bytes &&
      fragment.getAlignMaxBytesToEmit() >= fragment.getAlignment().value()) {
    return 0;
  }
  if (!before) return std::nullopt;
  const std::uint64_t remainder = (*before + fragment.getFixedSize()) % nop_bytes;
  if (const auto* const fill = llvm::dyn_cast<llvm::MCFillFragment>(&fragment)) {
    const std::optional<std::uint64_t> count = known_count(fill->getNumValues());
    return count ? std::optional((remainder + *count * fill->getValueSize()) % nop_bytes) : std::nullopt;
  }
  const bool is_known = fragment.getKind() <= llvm::MCFragment::FT_Relaxable || (is_alignment && remainder == 0);
  return is_known ? std::optional(remainder) : std::nullopt;
}

}  // namespace

bool PaddingGuard::allows_total(std::uint64_t bytes) {
  if (bytes <= limits::padding_bytes || streamer_.getCurrentSectionOnly()->isBssSection()) return true;
  faults_.add_here(FaultKind::Limit,
                   formatted("this pads the object past the limit of {} MiB", limits::padding_bytes >> 20));
  return false;
}

bool PaddingGuard::allows(const llvm::MCExpr& count, std::int64_t size_bytes) {
  const std::uint64_t bytes = llvm::SaturatingMultiply<std::uint64_t>(known_count(count).value_or(0), size_bytes);
  if (!allows_total(llvm::SaturatingAdd(padding_bytes_, bytes))) return false;
  if (!streamer_.getCurrentSectionOnly()->isBssSection()) padding_bytes_ += bytes;
  return true;
}

bool PaddingGuard::allows_position(const llvm::MCExpr& offset) {
  return allows_total(known_count(offset).value_or(0));
}

bool PaddingGuard::allows_alignment(std::uint64_t alignment) {
  return allows_total(alignment);
}

bool PaddingGuard::can_pad_with_nops(std::uint64_t alignment) {
  if (has_subsections_) return true;
  const llvm::MCSection* const section = streamer_.getCurrentSectionOnly();
  Measure& measure = measures_.try_emplace(section, Measure{&*section->begin()}).first->second;
  for (; measure.next != streamer_.getCurrentFragment(); measure.next = measure.next->getNext()) {
    measure.remainder = remainder_after(*measure.next, measure.remainder);
  }
  if (!measure.remainder) return true;
  const std::uint64_t excess = (*measure.remainder + measure.next->getFixedSize()) % nop_bytes;
  if (excess % alignment == 0) return true;
  faults_.add_here(
      FaultKind::Statement,
      formatted("code is padded with 4-byte 's_nop's, but the data before this ends {} past a multiple of 4, "
                "so LLVM's assembler never finishes; give a fill value, as in '.p2align 2, 0'",
                counted(excess, "byte")));
  return false;
}

}  // namespace gfxasm::mc
