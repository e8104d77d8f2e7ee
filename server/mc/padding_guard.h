#pragma once

#include <llvm/ADT/DenseMap.h>

#include <optional>

#include "mc/fault_log.h"

namespace llvm {
class MCExpr;
class MCFragment;
class MCObjectStreamer;
class MCSection;
}  // namespace llvm

namespace gfxasm::mc {

/// Refuses padding on which LLVM would hang or exhaust memory during layout, when no statement could take the blame.
/// Each refusal adds a fault at the current statement.
class PaddingGuard {
 public:
  PaddingGuard(FaultLog& faults, llvm::MCObjectStreamer& streamer) : faults_(faults), streamer_(streamer) {}

  bool allows(const llvm::MCExpr& count, std::int64_t size_bytes);
  bool allows_position(const llvm::MCExpr& offset);
  bool allows_alignment(std::uint64_t alignment);

  /// False if the gap is known not to be a multiple of 4 bytes: LLVM would look for a way to fill it with `s_nop`
  /// for ever.
  bool can_pad_with_nops(std::uint64_t alignment);

  /// With subsections, the order of a section's parts is not known before layout.
  void note_subsections() { has_subsections_ = true; }

 private:
  /// How far a section has been measured, and its size up to there, modulo 4.
  struct Measure {
    const llvm::MCFragment* next = nullptr;
    std::optional<std::uint64_t> remainder = 0;
  };

  bool allows_total(std::uint64_t bytes);

  FaultLog& faults_;
  llvm::MCObjectStreamer& streamer_;
  llvm::DenseMap<const llvm::MCSection*, Measure> measures_;
  std::uint64_t padding_bytes_ = 0;
  bool has_subsections_ = false;
};

}  // namespace gfxasm::mc
