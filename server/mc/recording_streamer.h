#pragma once

#include <llvm/MC/MCELFStreamer.h>
#include <llvm/MC/MCInst.h>

#include "mc/code_placement.h"
#include "mc/deferred_expressions.h"
#include "mc/expression_guard.h"
#include "mc/padding_guard.h"
#include "mc/run.h"

namespace gfxasm::mc {

class TappedEmitter;

/// The instruction that LLVM's parser emitted last.
struct Emitted {
  llvm::MCInst instruction;
  llvm::ArrayRef<char> bytes;
  /// True if layout may still change the bytes.
  bool depends_on_layout = false;
};

/// LLVM's ELF streamer, which also tells the run's logs what passes through it.
class RecordingStreamer final : public llvm::MCELFStreamer {
 public:
  RecordingStreamer(llvm::MCContext& context, std::unique_ptr<llvm::MCAsmBackend> backend,
                    std::unique_ptr<llvm::MCObjectWriter> writer, std::unique_ptr<TappedEmitter> emitter);
  void attach(Run& run);

  /// Null if none was emitted since the last call.
  const Emitted* take_emitted();
  /// Emits bytes that the same statement gave before.
  void emit_again(unsigned opcode, llvm::ArrayRef<std::uint8_t> bytes);

  CodePlacement& placement() { return *placement_; }
  DeferredExpressions& deferred() { return *deferred_; }
  ExpressionGuard& expressions() { return *expressions_; }
  PaddingGuard& padding() { return *padding_; }

  void changeSection(llvm::MCSection* section, std::uint32_t subsection) override;
  void emitInstruction(const llvm::MCInst& instruction, const llvm::MCSubtargetInfo& subtarget) override;
  void emitLabel(llvm::MCSymbol* symbol, llvm::SMLoc place) override;
  void emitAssignment(llvm::MCSymbol* symbol, const llvm::MCExpr* value) override;
  void emitBytes(llvm::StringRef data) override;
  void emitValueImpl(const llvm::MCExpr* value, unsigned size, llvm::SMLoc place) override;
  void emitELFSize(llvm::MCSymbol* symbol, const llvm::MCExpr* value) override;
  void emitFill(const llvm::MCExpr& count, std::uint64_t value, llvm::SMLoc place) override;
  void emitFill(const llvm::MCExpr& count, std::int64_t size, std::int64_t value, llvm::SMLoc place) override;
  void emitValueToOffset(const llvm::MCExpr* offset, unsigned char value, llvm::SMLoc place) override;
  void emitValueToAlignment(llvm::Align alignment, std::int64_t fill, std::uint8_t fill_size,
                            unsigned most_bytes) override;
  void emitCodeAlignment(llvm::Align alignment, const llvm::MCSubtargetInfo* subtarget, unsigned most_bytes) override;

 private:
  Span assigned_name() const;
  void fill_in_bulk(std::uint64_t count, size_t size_bytes, std::uint32_t value);

  TappedEmitter& emitter_;
  Run* run_ = nullptr;
  std::optional<CodePlacement> placement_;
  std::optional<DeferredExpressions> deferred_;
  std::optional<PaddingGuard> padding_;
  std::optional<ExpressionGuard> expressions_;
  Emitted emitted_;
  bool has_emitted_ = false;
};

/// For `TargetRegistry::RegisterELFStreamer`.
llvm::MCStreamer* make_recording_streamer(const llvm::Triple& triple, llvm::MCContext& context,
                                          std::unique_ptr<llvm::MCAsmBackend>&& backend,
                                          std::unique_ptr<llvm::MCObjectWriter>&& writer,
                                          std::unique_ptr<llvm::MCCodeEmitter>&& emitter);

}  // namespace gfxasm::mc
