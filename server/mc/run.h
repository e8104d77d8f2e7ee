#pragma once

#include <utility>

#include "mc/conditional_log.h"
#include "mc/fault_log.h"
#include "mc/reader.h"
#include "mc/symbol_log.h"
#include "program/engine.h"

namespace llvm {
class MCExpr;
class MCSubtargetInfo;
}  // namespace llvm

namespace gfxasm::mc {

class Toolchain;

/// What the hooks of one run of the assembler share.
struct Run {
  Toolchain& toolchain;
  const llvm::MCSubtargetInfo& subtarget;
  const AssemblyJob& job;
  Progress& progress;
  AssemblerRecords& records;
  Reader& reader;
  SymbolLog& symbols;
  ConditionalLog& conditionals;
  FaultLog& faults;
  /// The number of the current statement, as `Progress` counts.
  std::uint64_t statement_number = 0;
  /// Goes up when a statement changes how text that was already assembled would assemble again.
  std::uint32_t epoch = 0;
  /// The `descriptor_lines` whose values wait for symbols that come later.
  std::vector<std::pair<Index, const llvm::MCExpr*>> open_descriptor_lines;
  /// Ends the run at the next statement.
  bool must_stop = false;

  /// The current statement passes a limit.
  void stop_here(std::string_view message) {
    if (!std::exchange(must_stop, true)) faults.add_here(FaultKind::Limit, message);
  }

  void begin_statement(llvm::SMLoc place) {
    reader.begin_statement(place);
    conditionals.begin_statement();
    progress.statement.store(++statement_number, std::memory_order_relaxed);
  }

  const Casualty* casualty_at(std::uint64_t statement) const {
    for (const Casualty& casualty : job.casualties) {
      if (casualty.statement == statement) return &casualty;
    }
    return nullptr;
  }
};

/// Ends the worker, and leaves the reason for its parent.
[[noreturn]] void end_process(Progress& progress, std::string_view reason);

/// True for the symbols in which LLVM counts the registers used, such as `.amdgcn.next_free_vgpr`.
inline bool counts_registers(std::string_view symbol) {
  return symbol.starts_with(".amdgcn.next_free_") || symbol.starts_with(".kernel.");
}

}  // namespace gfxasm::mc
