#pragma once

#include <vector>

#include "mc/run.h"

namespace llvm {
class MCAssembler;
}

namespace gfxasm::mc {

/// Finds the statement to blame when LLVM has died after the last one.
///
/// It does nothing unless an earlier attempt at this job died there, so it cannot refuse what LLVM accepts. It then
/// evaluates each expression that waits for layout under the number of the statement that wrote it.
class DeferredExpressions {
 public:
  explicit DeferredExpressions(Run& run) : run_(run), is_needed_(run.casualty_at(Progress::in_layout) != nullptr) {}

  void add_value(const llvm::MCExpr& value) { add(Role::Value, nullptr, value); }
  void add_size(llvm::MCSymbol& symbol, const llvm::MCExpr& value) { add(Role::Size, &symbol, value); }
  void add_assignment(llvm::MCSymbol& symbol, const llvm::MCExpr& value) { add(Role::Assignment, &symbol, value); }

  /// Before layout. One that crashes or hangs makes its statement a casualty.
  void evaluate_each();

  /// After layout. Adds a fault for each size and symbol that the object writer would give up on, and takes it out of
  /// the writer's way.
  void remove_unwritable(const llvm::MCAssembler& assembler);

 private:
  enum class Role : std::uint8_t { Value, Size, Assignment };

  struct Entry {
    Role role;
    llvm::MCSymbol* symbol;
    const llvm::MCExpr* value;
    std::uint64_t statement_number;
    Span statement;
  };

  void add(Role role, llvm::MCSymbol* symbol, const llvm::MCExpr& value);
  void refuse(const Entry& entry, std::string_view what);

  Run& run_;
  bool is_needed_;
  std::vector<Entry> entries_;
};

}  // namespace gfxasm::mc
