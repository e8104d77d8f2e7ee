#pragma once

#include <optional>
#include <vector>

#include "mc/reader.h"

namespace llvm {
class MCFragment;
class MCObjectStreamer;
class MCSection;
}  // namespace llvm

namespace gfxasm::mc {

/// What an alignment directive filled with `s_nop`.
struct NopPadding {
  Address begin;
  Address end;
};

/// Remembers which of LLVM's fragments holds each instruction, label and piece of data, and turns that into addresses
/// and final bytes after layout. It fills in `sections`, `code_data` and `data_bytes`.
class CodePlacement {
 public:
  CodePlacement(AssemblerRecords& records, llvm::MCObjectStreamer& streamer) : records_(records), streamer_(streamer) {}

  /// Just before the bytes of what will be the next of `instructions`.
  void begin_instruction();
  /// Just after them, if layout may change them; they are the last in `fragment`.
  void await_layout(const llvm::MCFragment& fragment, size_t size_bytes);
  void place_label(Index definition);
  /// Just before a directive's bytes.
  void add_data(const Reader& reader, std::string_view bytes);
  /// Before and after an alignment that pads with `s_nop`.
  void begin_padding() { paddings_.push_back({.begin = here()}); }
  void end_padding() { paddings_.back().end = here(); }

  void finish();
  /// After `finish`.
  std::span<const NopPadding> paddings() const { return paddings_; }

 private:
  struct Unfinished {
    Index instruction;
    const llvm::MCFragment* fragment;
    /// In its fixed part; nothing if the instruction is the fragment's tail, which relaxation may replace.
    std::optional<size_t> offset;
  };

  /// Until `finish`, the section of an address is an index into `fragments_`, and its offset is within that fragment.
  Address here();
  void take_final_bytes(const Unfinished& unfinished, bool layout_has_failed);

  AssemblerRecords& records_;
  llvm::MCObjectStreamer& streamer_;
  std::vector<const llvm::MCFragment*> fragments_;
  std::vector<Address> instruction_addresses_;
  std::vector<Unfinished> unfinished_;
  std::vector<NopPadding> paddings_;
};

}  // namespace gfxasm::mc
