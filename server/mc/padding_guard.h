#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <vector>

#include "mc/run.h"

namespace llvm {
class MCExpr;
class MCFragment;
class MCObjectStreamer;
class MCSection;
}  // namespace llvm

namespace gfxasm::mc {

/// Refuses data and padding on which LLVM would hang or exhaust memory during layout, when no statement could take the
/// blame. Each refusal adds a fault at the current statement.
class PaddingGuard {
 public:
  PaddingGuard(Run& run, llvm::MCObjectStreamer& streamer) : run_(run), streamer_(streamer) {}

  /// A refusal stops the run, since all further data would be refused too.
  bool allows_data(std::uint64_t size_bytes);
  /// For a fill whose bytes are emitted at once.
  bool allows_fill(std::uint64_t size_bytes);
  bool allows_space(const llvm::MCExpr& size_bytes);
  bool allows_position(const llvm::MCExpr& offset);
  bool allows_alignment(std::uint64_t alignment);

  /// False if the gap is known not to be a multiple of 4 bytes: LLVM would look for a way to fill it with `s_nop`
  /// for ever. If layout has hung in an earlier attempt, also false where only layout can tell.
  bool can_pad_with_nops(std::uint64_t alignment);

  /// With subsections, the order of a section's parts is not known before layout.
  void note_subsections() { has_subsections_ = true; }

  /// Calls `emit`, and remembers the padding that it leaves to layout.
  void watch(llvm::function_ref<void()> emit);
  /// After layout. Nothing can keep LLVM from writing the object then, so past the limit this ends the process, as a
  /// casualty of the statement at fault.
  void check_sizes();

 private:
  /// Padding that lies after the fixed part of one fragment and before another.
  struct Gap {
    const llvm::MCFragment* before = nullptr;
    const llvm::MCFragment* after = nullptr;
    std::uint64_t statement_number = 0;
  };

  /// An alignment that got zeros in place of `s_nop`, since it may be the one on which layout hung.
  struct Suspect {
    const llvm::MCFragment* fragment = nullptr;
    std::uint64_t alignment = 0;
    Span statement;
  };

  /// How far a section has been measured, and its size up to there, modulo 4.
  struct Measure {
    const llvm::MCFragment* next = nullptr;
    std::optional<std::uint64_t> remainder = 0;
  };

  bool allows_total(std::uint64_t bytes);
  /// Modulo 4; nothing if only layout can tell.
  std::optional<std::uint64_t> section_size_so_far();
  bool allows_nops_at(std::uint64_t offset_bytes, std::uint64_t alignment, Span statement);

  Run& run_;
  llvm::MCObjectStreamer& streamer_;
  llvm::DenseMap<const llvm::MCSection*, Measure> measures_;
  std::vector<Gap> gaps_;
  std::vector<Suspect> suspects_;
  std::uint64_t data_bytes_ = 0;
  /// Of the gaps whose size was known at once.
  std::uint64_t space_bytes_ = 0;
  bool has_subsections_ = false;
};

}  // namespace gfxasm::mc
