#pragma once

#include <vector>

#include "mc/reader.h"

namespace gfxasm::mc {

/// Pairs `.if` with `.endif`, which LLVM does without keeping their places, and fills in `inactive`.
class ConditionalLog {
 public:
  ConditionalLog(AssemblerRecords& records, const Reader& reader) : records_(records), reader_(reader) {}

  static bool opens_conditional(std::string_view name);

  /// For every statement, whether or not a conditional passes over it.
  void begin_statement();
  /// The current statement is being carried out.
  void mark_active() { is_accounted_for_ = true; }
  /// Call it before LLVM complains of open conditionals, which would pass for a sign of activity.
  void end_statements() { ends_passing_over_ = !is_accounted_for_; }
  /// `.exitm` closes the conditionals that are open in its macro.
  void leave_macro_early();

  /// Pairs the conditionals after the current statement, which is a block without an end that LLVM has swallowed.
  void pass_over_rest();

  size_t depth() const { return open_.size(); }
  /// True if an `.if` is open, and text has been passed over since, which its `.endif` might have saved.
  bool may_hide_text() const;
  /// The `.if` lines that most likely lack their `.endif`.
  std::vector<Span> unclosed() const;

 private:
  struct Opening {
    Span start;
    Offset indentation = 0;
  };

  Offset indentation() const;
  void close();

  AssemblerRecords& records_;
  const Reader& reader_;
  std::vector<Opening> open_;
  size_t inactive_before_outermost_ = 0;
  Span previous_;
  bool is_accounted_for_ = true;
  bool ends_passing_over_ = false;
};

}  // namespace gfxasm::mc
