#pragma once

#include <llvm/MC/MCParser/MCTargetAsmParser.h>

#include "mc/directive_guard.h"
#include "mc/instruction_parser.h"
#include "mc/statement_gate.h"

namespace gfxasm::mc {

class ExpressionGuard;

/// Stands between LLVM's general parser and AMDGPU's, where it sees every statement and every term of an expression.
class RecordingParser final : public llvm::MCTargetAsmParser {
 public:
  RecordingParser(Run& run, llvm::MCTargetAsmParser& amdgpu, RecordingStreamer& streamer);

  /// True if the source ended itself, with `.end`.
  bool has_met_end() const { return has_met_end_; }

  /// The last `.cfi_startproc`.
  Span frame_start() const { return frame_start_; }

  /// LLVM asks this at the start of every statement that does not start with a number, even in a skipped conditional.
  bool tokenIsStartOfStatement(llvm::AsmToken::TokenKind kind) override;
  bool isLabel(llvm::AsmToken& name) override;
  bool equalIsAsmAssignment() override;
  llvm::ParseStatus parseDirective(llvm::AsmToken directive) override;
  bool parsePrimaryExpr(const llvm::MCExpr*& result, llvm::SMLoc& end) override;
  bool parseInstruction(llvm::ParseInstructionInfo& info, llvm::StringRef mnemonic, llvm::SMLoc place,
                        llvm::OperandVector& operands) override;
  void onEndOfFile() override;

  /// `parseInstruction` has done the matching already.
  bool matchAndEmitInstruction(llvm::SMLoc, unsigned&, llvm::OperandVector&, llvm::MCStreamer&, std::uint64_t&,
                               bool) override {
    return false;
  }
  bool parseRegister(llvm::MCRegister& result, llvm::SMLoc& begin, llvm::SMLoc& end) override {
    return amdgpu_.parseRegister(result, begin, end);
  }
  llvm::ParseStatus tryParseRegister(llvm::MCRegister& result, llvm::SMLoc& begin, llvm::SMLoc& end) override {
    return amdgpu_.tryParseRegister(result, begin, end);
  }
  void convertToMapAndConstraints(unsigned kind, const llvm::OperandVector& operands) override {
    amdgpu_.convertToMapAndConstraints(kind, operands);
  }
  void onBeginOfFile() override { amdgpu_.onBeginOfFile(); }

 private:
  void begin_statement(llvm::SMLoc place);
  void pass_over_statement(StatementGate::Verdict verdict);
  /// Returns true, as a parser does that fails.
  bool refuse_nesting();
  void note_directive(std::string_view name);
  void log_named_symbols(UseRole role, size_t most);

  Run& run_;
  llvm::MCTargetAsmParser& amdgpu_;
  StatementGate gate_;
  InstructionParser instructions_;
  DirectiveGuard directives_;
  ExpressionGuard& expressions_;
  Span frame_start_;
  /// The parentheses and signs that are open in the current expression.
  size_t nesting_ = 0;
  bool is_passing_over_ = false;
  bool has_met_end_ = false;
};

}  // namespace gfxasm::mc
