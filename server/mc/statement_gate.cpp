#include "mc/statement_gate.h"

#include <llvm/MC/MCContext.h>

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "program/limits.h"

namespace gfxasm::mc {
namespace {

/// Passing over one of these would leave the rest of its block to be misread.
bool starts_block(std::string_view name) {
  static constexpr std::array<std::string_view, 8> names{".elseif", ".macro", ".rep",           ".rept",
                                                         ".irp",    ".irpc",  ".amdhsa_kernel", ".amdgpu_metadata"};
  return ConditionalLog::opens_conditional(name) || std::ranges::count(names, lower_case(name)) > 0;
}

}  // namespace

StatementGate::Verdict StatementGate::judge_casualty(const Casualty& casualty) {
  run_.faults.add_here(casualty.kind, casualty.message);
  return casualty.is_final || casualty.kind == FaultKind::Limit || starts_block(run_.reader.statement_name())
             ? Verdict::Stop
             : Verdict::Skip;
}

std::string StatementGate::limit_passed() const {
  const AssemblerRecords& records = run_.records;
  const auto expands_past = [](std::uint64_t limit, std::string_view what) {
    return formatted("the source expands past the limit of {} {}", limit, what);
  };
  if (run_.statement_number > limits::statements) return expands_past(limits::statements, "statements");
  if (records.instructions.size() > limits::instructions) return expands_past(limits::instructions, "instructions");
  if (records.buffers.size() > limits::expansions)
    return expands_past(limits::expansions, "macro calls, repetitions and includes");
  if (records.expansions.size() > limits::expanded_bytes) return expands_past(limits::expanded_bytes >> 20, "MiB");
  if (const Span call = records.buffers.back().call;
      call.range.size() > limits::nested_call_bytes && records.buffers[call.buffer].kind == BufferKind::Macro) {
    return formatted("a macro's arguments grow past the limit of {} MiB", limits::nested_call_bytes >> 20);
  }
  if (records.faults.size() > limits::faults || run_.faults.slow_fault_count() > limits::slow_faults) {
    return formatted("there are too many errors to go on ({} so far)", records.faults.size());
  }
  return {};
}

StatementGate::Verdict StatementGate::judge(llvm::MCContext& context) {
  if (run_.progress.is_cancelled.load(std::memory_order_relaxed)) return Verdict::Stop;
  if (const Casualty* const casualty = run_.casualty_at(run_.statement_number)) return judge_casualty(*casualty);
  const Reader& reader = run_.reader;
  if (reader.buffer() > limits::include_depth && run_.records.buffers[reader.buffer()].kind == BufferKind::File &&
      reader.include_depth() > limits::include_depth) {
    const Span include = run_.records.buffers[reader.buffer()].call;
    run_.faults.add(
        FaultKind::Limit, include, include.range.begin,
        formatted("includes nest past the limit of {} levels, as when a file includes itself", limits::include_depth));
    return Verdict::Stop;
  }
  if (const std::string message = limit_passed(); !message.empty()) {
    Span outermost = reader.statement();
    while (outermost.buffer != 0) outermost = run_.records.buffers[outermost.buffer].call;
    run_.faults.add(FaultKind::Limit, outermost, outermost.range.begin, message);
    return Verdict::Stop;
  }
  is_leaving_recursion_ = (run_.faults.take_runaway_recursion() || is_leaving_recursion_) && reader.is_in_macro();
  return is_leaving_recursion_ && context.lookupMacro(reader.statement_name()) != nullptr ? Verdict::Skip
                                                                                          : Verdict::Run;
}

}  // namespace gfxasm::mc
