#pragma once

#include <llvm/ADT/StringMap.h>

#include "mc/form_log.h"
#include "mc/statement_cache.h"

namespace gfxasm::mc {

class RecordingStreamer;

/// Assembles one instruction with AMDGPU's parser, and fills in `instructions`.
class InstructionParser {
 public:
  InstructionParser(Run& run, llvm::MCTargetAsmParser& amdgpu, RecordingStreamer& streamer)
      : run_(run), amdgpu_(amdgpu), streamer_(streamer), cache_(run), forms_(run) {}

  /// Always leaves the lexer at the start of the next statement, and no error pending.
  void parse(llvm::ParseInstructionInfo& info, llvm::StringRef mnemonic, llvm::SMLoc place);

 private:
  void repeat(Span statement, StatementCache::Outcome outcome);
  Offset repeat_lines_after(Offset line_end);
  bool refuse_without_parsing(llvm::StringRef mnemonic, Span statement, std::string_view text);
  bool assemble(llvm::ParseInstructionInfo& info, llvm::StringRef mnemonic, llvm::SMLoc place, Span statement);
  void log_uses_in_bars(Span statement, std::string_view text, size_t first_use);

  Run& run_;
  llvm::MCTargetAsmParser& amdgpu_;
  RecordingStreamer& streamer_;
  StatementCache cache_;
  FormLog forms_;
  /// LLVM's search for a similar mnemonic takes half a millisecond, so its answer is kept.
  llvm::StringMap<std::string> unknown_mnemonics_;
};

}  // namespace gfxasm::mc
