// Turns data directives into the instructions that they hold. Planning reads a snapshot, and proving needs an
// assembler, so the two may run on different threads.
#pragma once

#include "ide/snapshot.h"

namespace gfxasm {

/// Consecutive directives that hold whole instructions, with nothing but blanks and comments between them.
struct WordRun {
  std::vector<TextRange> directives;
  struct Piece {
    /// Empty for a word that is no instruction.
    std::string text;
    std::vector<std::uint8_t> bytes;
  };
  std::vector<Piece> pieces;
};

/// The runs on the lines of `place`. Left out is what a macro or a symbol has a part in, since that may vary.
std::vector<WordRun> word_runs_at(Snapshot& snapshot, const FileRange& place);

struct SpelledOut {
  std::string title;
  std::vector<Edit> edits;
};

/// An instruction that would assemble to other bytes stays a `.long`. Nothing unless the analysis's file, assembled
/// with the edits, has the same code at the same addresses.
std::optional<SpelledOut> spell_out(const std::vector<WordRun>& runs, const SourcePtr& file, const Analysis& analysis,
                                    const CheckContext& context);

}  // namespace gfxasm
