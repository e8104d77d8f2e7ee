#include "mc/recording_streamer.h"

#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAssembler.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCSymbol.h>

#include "base/format.h"

namespace gfxasm::mc {

/// What lies beyond is not recorded, and stays unknown as padding does.
constexpr size_t most_data_among_code_bytes = 8 << 20;
constexpr std::int64_t most_items_filled_singly = 1 << 16;

/// Keeps what AMDGPU's encoder produced last, and can give ready bytes in its place.
class TappedEmitter final : public llvm::MCCodeEmitter {
 public:
  explicit TappedEmitter(std::unique_ptr<llvm::MCCodeEmitter> encoder) : encoder_(std::move(encoder)) {}

  void encodeInstruction(const llvm::MCInst& instruction, llvm::SmallVectorImpl<char>& output,
                         llvm::SmallVectorImpl<llvm::MCFixup>& fixups,
                         const llvm::MCSubtargetInfo& subtarget) const override {
    if (!ready_bytes.empty()) return output.append(ready_bytes.begin(), ready_bytes.end());
    const size_t size_before = output.size();
    encoder_->encodeInstruction(instruction, output, fixups, subtarget);
    last_bytes.assign(output.begin() + size_before, output.end());
    last_had_fixups = !fixups.empty();
  }

  llvm::ArrayRef<std::uint8_t> ready_bytes;
  mutable llvm::SmallVector<char, 32> last_bytes;
  mutable bool last_had_fixups = false;

 private:
  std::unique_ptr<llvm::MCCodeEmitter> encoder_;
};

RecordingStreamer::RecordingStreamer(llvm::MCContext& context, std::unique_ptr<llvm::MCAsmBackend> backend,
                                     std::unique_ptr<llvm::MCObjectWriter> writer,
                                     std::unique_ptr<TappedEmitter> emitter)
    : MCELFStreamer(context, std::move(backend), std::move(writer), std::move(emitter)),
      emitter_(static_cast<TappedEmitter&>(getAssembler().getEmitter())) {}

void RecordingStreamer::attach(Run& run) {
  run_ = &run;
  placement_.emplace(run.records, *this);
  deferred_.emplace(run);
  padding_.emplace(run, *this);
  expressions_.emplace(run, getContext());
}

const Emitted* RecordingStreamer::take_emitted() {
  return std::exchange(has_emitted_, false) ? &emitted_ : nullptr;
}

void RecordingStreamer::emit_again(unsigned opcode, llvm::ArrayRef<std::uint8_t> bytes) {
  llvm::MCInst instruction;
  instruction.setOpcode(opcode);
  placement_->begin_instruction();
  emitter_.ready_bytes = bytes;
  MCELFStreamer::emitInstruction(instruction, run_->subtarget);
  emitter_.ready_bytes = {};
}

void RecordingStreamer::emitInstruction(const llvm::MCInst& instruction, const llvm::MCSubtargetInfo& subtarget) {
  const llvm::MCFragment* const fragment = getCurrentFragment();
  placement_->begin_instruction();
  MCELFStreamer::emitInstruction(instruction, subtarget);
  const bool is_relaxable = fragment->getKind() == llvm::MCFragment::FT_Relaxable;
  emitted_ = {instruction, emitter_.last_bytes, emitter_.last_had_fixups || is_relaxable};
  has_emitted_ = true;
  if (!emitted_.depends_on_layout) return;
  placement_->await_layout(is_relaxable ? *fragment : *getCurrentFragment(), emitted_.bytes.size());
  for (const llvm::MCOperand& operand : instruction) {
    if (operand.isExpr()) deferred_->add_value(*operand.getExpr());
  }
}

void RecordingStreamer::changeSection(llvm::MCSection* section, std::uint32_t subsection) {
  if (subsection != 0) padding_->note_subsections();
  MCELFStreamer::changeSection(section, subsection);
}

void RecordingStreamer::emitLabel(llvm::MCSymbol* symbol, llvm::SMLoc place) {
  // Labels without a place are LLVM's own, such as those of sections and of debug information.
  if (!place.isValid()) return MCELFStreamer::emitLabel(symbol, place);
  const Reader& reader = run_->reader;
  if (!symbol->isRedefinable() && (symbol->isVariable() || !symbol->isUndefined())) {
    // If LLVM reported this itself, it would then skip layout, and with it all the errors found there.
    return run_->faults.add_here(FaultKind::Statement,
                                 formatted("symbol '{}' is already defined", std::string_view(symbol->getName())));
  }
  MCELFStreamer::emitLabel(symbol, place);
  const TextRange name = word_from(reader.text(), reader.statement_begin());
  const bool is_numeric = !name.empty() && is_digit(reader.text()[name.begin]);
  placement_->place_label(run_->symbols.add_label(
      is_numeric ? name.in(reader.text()) : std::string_view(symbol->getName()), {reader.buffer(), name}));
}

Span RecordingStreamer::assigned_name() const {
  if (run_->statement_number == 0) return {};
  const std::string_view text = run_->reader.text();
  const TextRange first = word_from(text, run_->reader.statement_begin());
  const Offset next = skip_blanks(text, first.end);
  return {run_->reader.buffer(), text[next] == '=' ? first : word_from(text, next)};
}

void RecordingStreamer::emitAssignment(llvm::MCSymbol* symbol, const llvm::MCExpr* value) {
  MCELFStreamer::emitAssignment(symbol, value);
  run_->symbols.add_assignment(symbol->getName(), assigned_name(), *value);
  deferred_->add_assignment(*symbol, *value);
  expressions_->add_assignment(*value);
  if (counts_registers(symbol->getName())) ++run_->epoch;
}

void RecordingStreamer::emitBytes(llvm::StringRef data) {
  if (!padding_->allows_data(data.size())) return;
  if (getCurrentSectionOnly()->isText() && !data.empty() &&
      run_->records.data_bytes.size() + data.size() <= most_data_among_code_bytes) {
    placement_->add_data(run_->reader, data);
  }
  MCELFStreamer::emitBytes(data);
}

void RecordingStreamer::emitValueImpl(const llvm::MCExpr* value, unsigned size, llvm::SMLoc place) {
  deferred_->add_value(*value);
  MCELFStreamer::emitValueImpl(value, size, place);
}

void RecordingStreamer::emitELFSize(llvm::MCSymbol* symbol, const llvm::MCExpr* value) {
  deferred_->add_size(*symbol, *value);
  MCELFStreamer::emitELFSize(symbol, value);
}

void RecordingStreamer::emitFill(const llvm::MCExpr& count, std::uint64_t value, llvm::SMLoc place) {
  deferred_->add_value(count);
  if (padding_->allows_space(count)) padding_->watch([&] { MCELFStreamer::emitFill(count, value, place); });
}

/// The bytes of `.fill`, which LLVM would emit value by value. Only the low four bytes of an item hold the value.
void RecordingStreamer::fill_in_bulk(std::uint64_t count, size_t size_bytes, std::uint32_t value) {
  std::string items(most_items_filled_singly * size_bytes, '\0');
  for (size_t at = 0; at < items.size(); ++at) {
    if (at % size_bytes < sizeof value) items[at] = static_cast<char>(value >> (at % size_bytes * 8));
  }
  for (std::uint64_t done = 0; done < count * size_bytes; done += items.size())
    MCELFStreamer::emitBytes(llvm::StringRef(items).take_front(count * size_bytes - done));
}

void RecordingStreamer::emitFill(const llvm::MCExpr& count, std::int64_t size, std::int64_t value, llvm::SMLoc place) {
  deferred_->add_value(count);
  std::int64_t known = 0;
  if (count.evaluateAsAbsolute(known, getAssembler()) && known > most_items_filled_singly) {
    const auto size_bytes = llvm::SaturatingMultiply<std::uint64_t>(known, size);
    if (getCurrentSectionOnly()->isBssSection() && value == 0 && size_bytes <= std::numeric_limits<std::int64_t>::max())
      return MCELFStreamer::emitFill(*llvm::MCConstantExpr::create(static_cast<std::int64_t>(size_bytes), getContext()),
                                     0, place);
    if (padding_->allows_fill(size_bytes)) fill_in_bulk(known, size, value);
  } else {
    padding_->watch([&] { MCELFStreamer::emitFill(count, size, value, place); });
  }
}

void RecordingStreamer::emitValueToOffset(const llvm::MCExpr* offset, unsigned char value, llvm::SMLoc place) {
  deferred_->add_value(*offset);
  if (padding_->allows_position(*offset))
    padding_->watch([&] { MCELFStreamer::emitValueToOffset(offset, value, place); });
}

void RecordingStreamer::emitValueToAlignment(llvm::Align alignment, std::int64_t fill, std::uint8_t fill_size,
                                             unsigned most_bytes) {
  if (padding_->allows_alignment(alignment.value()))
    padding_->watch([&] { MCELFStreamer::emitValueToAlignment(alignment, fill, fill_size, most_bytes); });
}

void RecordingStreamer::emitCodeAlignment(llvm::Align alignment, const llvm::MCSubtargetInfo* subtarget,
                                          unsigned most_bytes) {
  if (!padding_->allows_alignment(alignment.value())) return;
  if (!padding_->can_pad_with_nops(alignment.value())) return emitValueToAlignment(alignment, 0, 1, most_bytes);
  placement_->begin_padding();
  // This comes back to `emitValueToAlignment`.
  MCELFStreamer::emitCodeAlignment(alignment, subtarget, most_bytes);
  placement_->end_padding();
}

llvm::MCStreamer* make_recording_streamer(const llvm::Triple& /*triple*/, llvm::MCContext& context,
                                          std::unique_ptr<llvm::MCAsmBackend>&& backend,
                                          std::unique_ptr<llvm::MCObjectWriter>&& writer,
                                          std::unique_ptr<llvm::MCCodeEmitter>&& emitter) {
  return new RecordingStreamer(context, std::move(backend), std::move(writer),
                               std::make_unique<TappedEmitter>(std::move(emitter)));
}

}  // namespace gfxasm::mc
