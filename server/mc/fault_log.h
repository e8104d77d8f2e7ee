#pragma once

#include <llvm/ADT/StringMap.h>

#include <optional>
#include <string>

#include "mc/reader.h"

namespace llvm {
class MCContext;
class SMDiagnostic;
}  // namespace llvm

namespace gfxasm::mc {

struct PendingError {
  llvm::SMLoc place;
  std::string message;
};

/// Takes away the first of the errors that the parser has raised and not yet printed, and drops those that followed
/// from it. Printing costs time in step with the number of expansions, and would keep LLVM from laying the code out.
std::optional<PendingError> take_pending_error(llvm::MCAsmParser& parser);

/// Left alone, the parser lays the code out only if it met no error, which hides the errors found there. After this it
/// never does, and the caller can.
void keep_from_laying_out(llvm::MCAsmParser& parser);

/// An error that was reported through the context would make LLVM break off its layout.
void forget_errors(llvm::MCContext& context);

/// Fills in `faults`.
class FaultLog {
 public:
  FaultLog(AssemblerRecords& records, Reader& reader) : records_(records), reader_(reader) {}

  void add(FaultKind kind, Span statement, Offset offset, std::string_view message);
  /// At the start of the current statement.
  void add_here(FaultKind kind, std::string_view message);
  /// On the current statement, at `place` if that lies within it.
  void add_at(FaultKind kind, llvm::SMLoc place, std::string_view message);
  /// For whatever LLVM prints.
  void add_printed(const llvm::SMDiagnostic& diagnostic);

  /// From now on, what LLVM prints is not about the current statement.
  void end_statements();
  /// LLVM complains of gaps in the numbers of `.file` directives only at the end.
  void note_file_directive() { file_directive_ = reader_.statement(); }
  /// From now on, what LLVM prints follows from its having been stopped.
  void ignore_printed() { ignores_printed_ = true; }
  void count_slow_fault() { ++slow_fault_count_; }

  bool has_errors() const { return has_errors_; }
  size_t slow_fault_count() const { return slow_fault_count_; }
  /// True once after LLVM has refused to nest macros any deeper.
  bool take_runaway_recursion() { return std::exchange(has_runaway_recursion_, false); }
  /// True if an error made LLVM pass over the rest of a file.
  bool has_swallowed_text() const { return has_swallowed_text_; }

 private:
  bool add_unclosed_comment();
  bool add_unclosed_string();
  bool add_unclosed_string_in_block(std::string_view message);
  void add_after_end(FaultKind kind, llvm::SMLoc place, std::string_view message);
  FaultKind kind_of_statement_error(std::string_view message) const;

  AssemblerRecords& records_;
  Reader& reader_;
  llvm::StringMap<TextRange> messages_;
  Span file_directive_;
  size_t slow_fault_count_ = 0;
  bool has_errors_ = false;
  bool lacks_numeric_label_ = false;
  bool has_ended_ = false;
  bool ignores_printed_ = false;
  bool has_runaway_recursion_ = false;
  bool has_swallowed_text_ = false;
};

}  // namespace gfxasm::mc
