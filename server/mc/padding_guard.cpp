#include "mc/padding_guard.h"

#include <llvm/MC/MCAssembler.h>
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

std::string padding_past_limit() {
  return formatted("this pads the object past the limit of {} MiB", limits::data_bytes >> 20);
}

}  // namespace

bool PaddingGuard::allows_total(std::uint64_t bytes) {
  if (bytes <= limits::data_bytes || streamer_.getCurrentSectionOnly()->isBssSection()) return true;
  run_.faults.add_here(FaultKind::Limit, padding_past_limit());
  return false;
}

bool PaddingGuard::allows_data(std::uint64_t size_bytes) {
  data_bytes_ += size_bytes;
  if (data_bytes_ <= limits::data_bytes) return true;
  run_.stop_here(formatted("this takes the object's data past the limit of {} MiB", limits::data_bytes >> 20));
  return false;
}

bool PaddingGuard::allows_fill(std::uint64_t size_bytes) {
  if (llvm::SaturatingAdd(data_bytes_ + space_bytes_, size_bytes) > limits::data_bytes) {
    run_.faults.add_here(FaultKind::Limit, padding_past_limit());
    return false;
  }
  data_bytes_ += size_bytes;
  run_.progress.bulk_bytes += size_bytes;
  return true;
}

bool PaddingGuard::allows_space(const llvm::MCExpr& size_bytes) {
  const std::uint64_t bytes = known_count(size_bytes).value_or(0);
  if (!allows_total(data_bytes_ + space_bytes_ + bytes)) return false;
  if (!streamer_.getCurrentSectionOnly()->isBssSection()) space_bytes_ += bytes;
  return true;
}

bool PaddingGuard::allows_position(const llvm::MCExpr& offset) {
  return allows_total(known_count(offset).value_or(0));
}

bool PaddingGuard::allows_alignment(std::uint64_t alignment) {
  if (alignment <= limits::data_bytes || streamer_.getCurrentSectionOnly()->isBssSection()) return true;
  const bool takes_power = lower_case(run_.reader.statement_name()).starts_with(".p2align");
  run_.faults.add_here(FaultKind::Limit,
                       formatted("this alignment pads the object past the limit of {} MiB{}", limits::data_bytes >> 20,
                                 takes_power ? "; '.p2align' takes the exponent, such as 8 for 256 bytes" : ""));
  return false;
}

std::optional<std::uint64_t> PaddingGuard::section_size_so_far() {
  if (has_subsections_) return std::nullopt;
  const llvm::MCSection* const section = streamer_.getCurrentSectionOnly();
  Measure& measure = measures_.try_emplace(section, Measure{&*section->begin()}).first->second;
  for (; measure.next != streamer_.getCurrentFragment(); measure.next = measure.next->getNext()) {
    measure.remainder = remainder_after(*measure.next, measure.remainder);
  }
  return measure.remainder ? std::optional(*measure.remainder + measure.next->getFixedSize()) : std::nullopt;
}

bool PaddingGuard::allows_nops_at(std::uint64_t offset_bytes, std::uint64_t alignment, Span statement) {
  const std::uint64_t excess = offset_bytes % nop_bytes;
  if (excess % alignment == 0) return true;
  run_.faults.add(
      FaultKind::Statement, statement, statement.range.begin,
      formatted("code is padded with 4-byte 's_nop's, but the data before this ends {} past a multiple of 4, "
                "so LLVM's assembler never finishes; give a fill value, as in '.p2align 2, 0'",
                counted(excess, "byte")));
  return false;
}

bool PaddingGuard::can_pad_with_nops(std::uint64_t alignment) {
  if (const std::optional<std::uint64_t> size = section_size_so_far())
    return allows_nops_at(*size, alignment, run_.reader.statement());
  const Casualty* const casualty = run_.casualty_at(Progress::in_layout);
  if (casualty == nullptr || casualty->kind != FaultKind::Timeout) return true;
  suspects_.push_back({streamer_.getCurrentFragment(), alignment, run_.reader.statement()});
  return false;
}

void PaddingGuard::watch(llvm::function_ref<void()> emit) {
  const llvm::MCFragment* const before = streamer_.getCurrentFragment();
  const std::uint64_t data_before = data_bytes_;
  emit();
  if (data_bytes_ == data_before && streamer_.getCurrentFragment() != before && !before->getParent()->isBssSection())
    gaps_.push_back({before, streamer_.getCurrentFragment(), run_.statement_number});
}

void PaddingGuard::check_sizes() {
  const llvm::MCAssembler& assembler = streamer_.getAssembler();
  const auto end_of = [&](const llvm::MCFragment& fragment) {
    return assembler.getFragmentOffset(fragment) + fragment.getFixedSize();
  };
  bool is_explained = suspects_.empty();
  for (const Suspect& suspect : suspects_)
    is_explained |= !allows_nops_at(end_of(*suspect.fragment), suspect.alignment, suspect.statement);
  if (!is_explained) {
    const Span statement = suspects_[0].statement;
    run_.faults.add(FaultKind::Timeout, statement, statement.range.begin,
                    "LLVM's assembler does not finish padding with 's_nop's after data whose size layout decides; "
                    "give a fill value, as in '.p2align 2, 0'");
  }
  std::uint64_t total = data_bytes_;
  for (const Gap& gap : gaps_) {
    total = llvm::SaturatingAdd(total, assembler.getFragmentOffset(*gap.after) - end_of(*gap.before));
    if (total <= limits::data_bytes) continue;
    run_.progress.statement = gap.statement_number;
    run_.progress.has_met_limit = true;
    end_process(run_.progress, padding_past_limit());
  }
  run_.progress.bulk_bytes += total;
}

}  // namespace gfxasm::mc
