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
  static constexpr std::array<std::string_view, 6> names{".elseif", ".macro", ".rep", ".rept", ".irp", ".irpc"};
  return ConditionalLog::opens_conditional(name) || std::ranges::count(names, lower_case(name)) > 0;
}

}  // namespace

StatementGate::Verdict StatementGate::judge_casualty(const Casualty& casualty) {
  run_.faults.add_here(casualty.kind, casualty.message);
  const bool can_go_on = !casualty.is_final && casualty.kind != FaultKind::Limit &&
                         !starts_block(run_.reader.statement_name()) && end_of_statement();
  return can_go_on ? Verdict::Skip : Verdict::Stop;
}

std::optional<Offset> StatementGate::end_of_statement() const {
  const std::string_view name = run_.reader.statement_name();
  const Offset line_end = run_.reader.statement_extent().comment.end;
  if (name != ".amdhsa_kernel" && name != ".amdgpu_metadata" && name != ".amdgpu_pal_metadata") return line_end;
  const std::string closing = formatted(".end_{}", name.substr(1));
  const std::string_view text = run_.reader.text();
  std::optional<Offset> end;
  for_each_statement(text, line_end, [&](const StatementExtent& line) {
    if (word_from(text, line.range.begin).in(text) == closing) end = line.comment.end;
    return !end;
  });
  return end;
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
  if (expanded_forms_ > limits::different_expanded_instructions)
    return expands_past(limits::different_expanded_instructions, "different instructions");
  if (records.expansions.size() + run_.reader.reread_bytes() > limits::expanded_bytes)
    return expands_past(limits::expanded_bytes >> 20, "MiB of text");
  if (const Span call = records.buffers.back().call;
      call.range.size() > limits::nested_call_bytes && records.buffers[call.buffer].kind == BufferKind::Macro) {
    return formatted("a macro's arguments grow past the limit of {} MiB", limits::nested_call_bytes >> 20);
  }
  if (records.faults.size() > limits::faults)
    return formatted("there are too many errors and warnings to go on: the limit is {}", limits::faults);
  if (run_.faults.slow_fault_count() > limits::slow_faults) {
    return formatted("there are too many errors to go on: the limit is {} in directives or unknown mnemonics",
                     limits::slow_faults);
  }
  return {};
}

/// Only the innermost buffer can be new.
bool StatementGate::nests_too_deep() {
  const Reader& reader = run_.reader;
  if (run_.conditionals.depth() > limits::conditional_depth) {
    run_.stop_here(formatted("conditionals nest past the limit of {} levels", limits::conditional_depth));
    return true;
  }
  if (reader.depth() <= std::min(limits::include_depth, limits::repetition_depth)) return false;
  const size_t includes = reader.depth_of(BufferKind::File) - 1;
  // LLVM tests for exactly 20 levels when a macro is called, so a repetition can carry a recursion past its limit.
  const size_t expansions = reader.depth() - 1 - includes;
  if (includes <= limits::include_depth && expansions <= limits::repetition_depth) return false;
  const Span opening = run_.records.buffers[reader.buffer()].call;
  run_.faults.add(FaultKind::Limit, opening, opening.range.begin,
                  includes > limits::include_depth
                      ? formatted("includes nest past the limit of {} levels, as when a file includes itself",
                                  limits::include_depth)
                      : formatted("macros and repetitions nest past the limit of {} levels", limits::repetition_depth));
  return true;
}

void StatementGate::blame_outermost(FaultKind kind, std::string_view message) {
  Span outermost = run_.reader.statement();
  while (outermost.buffer != 0) outermost = run_.records.buffers[outermost.buffer].call;
  run_.faults.add(kind, outermost, outermost.range.begin, message);
}

StatementGate::Verdict StatementGate::judge(llvm::MCContext& context) {
  Progress& progress = run_.progress;
  if (run_.must_stop || progress.is_cancelled.load(std::memory_order_relaxed)) return Verdict::Stop;
  if (const Casualty* const casualty = run_.casualty_at(run_.statement_number)) return judge_casualty(*casualty);
  if (nests_too_deep()) return Verdict::Stop;
  const Reader& reader = run_.reader;
  progress.bulk_bytes.store(run_.records.expansions.size() + reader.included_bytes(), std::memory_order_relaxed);
  if (was_in_expansion_) expanded_forms_ += run_.records.forms.size() - form_count_;
  form_count_ = run_.records.forms.size();
  was_in_expansion_ = run_.records.buffers[reader.buffer()].kind != BufferKind::File;
  if (const std::string message = limit_passed(); !message.empty()) {
    blame_outermost(FaultKind::Limit, message);
    return Verdict::Stop;
  }
  if (progress.is_out_of_time.load(std::memory_order_relaxed)) {
    blame_outermost(FaultKind::Timeout, "LLVM's assembler is far too slow on the statements up to here");
    return Verdict::Stop;
  }
  is_leaving_recursion_ = (run_.faults.take_runaway_recursion() || is_leaving_recursion_) && reader.is_in_macro();
  return is_leaving_recursion_ && context.lookupMacro(reader.statement_name()) != nullptr ? Verdict::Skip
                                                                                          : Verdict::Run;
}

}  // namespace gfxasm::mc
