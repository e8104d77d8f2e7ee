#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/MCSymbolTableEntry.h>

#include <optional>

#include "program/program.h"

namespace llvm {
class MCContext;
class MCExpr;
}  // namespace llvm

namespace gfxasm::mc {

/// Fills in `symbols`, `definitions` and `uses`. It goes by name, because LLVM clones a symbol that is set again.
class SymbolLog {
 public:
  SymbolLog(AssemblerRecords& records, llvm::MCContext& context) : records_(records), context_(context) {}

  /// Nothing if LLVM has never taken `name` for a symbol.
  std::optional<Index> find(std::string_view name);
  Index find_or_add(std::string_view name);

  /// Its value now, if that is a plain number.
  std::optional<std::int64_t> constant_value(Index symbol);
  /// `.amdgcn.next_free_vgpr` or `.amdgcn.next_free_sgpr`; -1 if LLVM does not keep it, or it is no plain number.
  std::int64_t register_count(RegisterFile file);

  void add_use(Index symbol, Span span, UseRole role);
  /// Returns its index in `definitions`.
  Index add_label(std::string_view name, Span span);
  void add_assignment(std::string_view name, Span span, const llvm::MCExpr& value);
  void finish();

 private:
  struct State {
    const llvm::MCSymbolTableEntry* entry = nullptr;
    Index last_definition = no_index;
  };

  const llvm::MCSymbol* current(Index symbol);
  Index add_definition(std::string_view name, SymbolDefinition definition);

  AssemblerRecords& records_;
  llvm::MCContext& context_;
  llvm::StringMap<Index> index_by_name_;
  std::vector<State> states_;
  std::array<const llvm::MCSymbolTableEntry*, 2> register_counts_{};
};

}  // namespace gfxasm::mc
