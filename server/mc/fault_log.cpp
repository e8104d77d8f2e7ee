#include "mc/fault_log.h"

#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "program/limits.h"

namespace gfxasm::mc {

namespace {

struct Exposed : llvm::MCAsmParser {
  using MCAsmParser::HadError;
  using MCAsmParser::PendingErrors;
};

/// The context has no way to clear its flag, and only an explicit instantiation may name a private member.
bool& error_flag_of(llvm::MCContext& context);
template <bool llvm::MCContext::* flag>
struct ErrorFlag {
  friend bool& error_flag_of(llvm::MCContext& context) { return context.*flag; }
};
template struct ErrorFlag<&llvm::MCContext::HadError>;

/// Where a string starts that `statement` does not close.
std::optional<Offset> open_string_in(std::string_view text, TextRange statement) {
  std::optional<Offset> open;
  for (Offset at = statement.begin; at < statement.end; at = open ? at + 1 : skip_blanks(text, at + 1)) {
    if (text[at] == '"' && (open || !text.substr(at + 1).starts_with('\'')))
      open = open ? std::nullopt : std::optional(at);
    if (open && text[at] == '\\') ++at;
  }
  return open;
}

}  // namespace

void forget_errors(llvm::MCContext& context) {
  error_flag_of(context) = false;
}

void keep_from_laying_out(llvm::MCAsmParser& parser) {
  parser.*& Exposed::HadError = true;
}

std::optional<PendingError> take_pending_error(llvm::MCAsmParser& parser) {
  const auto& pending = parser.*&Exposed::PendingErrors;
  if (pending.empty()) return std::nullopt;
  PendingError first{pending.front().Loc, std::string(pending.front().Msg)};
  parser.clearPendingErrors();
  return first;
}

void FaultLog::add(FaultKind kind, Span statement, Offset offset, std::string_view message) {
  const auto [entry, is_new] = messages_.try_emplace(message);
  if (is_new) entry->second = records_.add_string(message);
  records_.faults.push_back({kind, statement, offset, entry->second});
  has_errors_ = has_errors_ || records_.faults.back().is_error();
  has_swallowed_text_ =
      has_swallowed_text_ || (kind == FaultKind::UnclosedBlock && !contains(message, "amdhsa_kernel"));
}

void FaultLog::add_here(FaultKind kind, std::string_view message) {
  add(kind, reader_.statement(), reader_.statement_begin(), message);
}

/// Every text ends with a line end, so only an open comment carries a statement to the very end.
bool FaultLog::add_unclosed_comment() {
  const std::string_view text = reader_.text();
  if (reader_.statement_extent().comment.end < text.size()) return false;
  const size_t last_closed = text.rfind("*/");
  const size_t open = text.find(
      "/*", std::max<size_t>(last_closed == std::string_view::npos ? 0 : last_closed, reader_.statement_begin()));
  if (open == std::string_view::npos) return false;
  add(FaultKind::UnclosedBlock, {reader_.buffer(), TextRange::between(open, open + 2)}, open,
      "this comment is never closed by '*/'");
  return true;
}

/// LLVM lets the string run on to the next quote, or to the end. Reading goes on at the next line instead.
bool FaultLog::add_unclosed_string() {
  const StatementExtent extent = reader_.statement_extent();
  const std::optional<Offset> open = open_string_in(reader_.text(), extent.range);
  if (!open || !reader_.can_seek()) return false;
  add(FaultKind::Statement, reader_.statement(), *open, "this string is never closed by '\"'");
  reader_.seek(extent.comment.end);
  return true;
}

/// A string that is left open in a block's body runs on over the directive that closes the block.
bool FaultLog::add_unclosed_string_in_block(std::string_view message) {
  const std::string_view closing = contains(message, ".endm") ? ".endm" : ".endr";
  const std::string_view text = reader_.text();
  std::optional<Offset> open;
  TextRange statement;
  bool is_closed = false;
  for_each_statement(text, reader_.statement_begin(), [&](const StatementExtent& line) {
    if (!open) {
      open = open_string_in(text, line.range);
      statement = line.range;
    }
    is_closed = open && line.range.in(text).starts_with(closing);
    return !is_closed;
  });
  if (!open || !is_closed) return false;
  add(FaultKind::UnclosedBlock, {reader_.buffer(), statement}, *open,
      formatted("this string is never closed by '\"', so it hides the '{}' after it", closing));
  return true;
}

void FaultLog::end_statements() {
  has_ended_ = true;
  if (ignores_printed_ || has_swallowed_text_) return;
  // In the arguments of a call, LLVM takes a string that runs to the end of the file without a word.
  Span last = reader_.statement();
  while (records_.buffers[last.buffer].kind != BufferKind::File) last = records_.buffers[last.buffer].call;
  const std::optional<Offset> open = open_string_in(reader_.text_of(last), {0, last.range.size()});
  if (!open || std::ranges::count(records_.faults, last, &Fault::statement) > 0) return;
  if (contains(reader_.text_of({last.buffer, {last.range.end, no_index}}), "\"")) return;
  add(FaultKind::Warning, last, last.range.begin + *open,
      "this string is never closed by '\"', so the assembler ignores the rest of the file");
  has_swallowed_text_ = true;
}

void FaultLog::add_after_end(FaultKind kind, llvm::SMLoc place, std::string_view message) {
  // LLVM goes on to complain of the name that it made up for a missing numeric label.
  lacks_numeric_label_ = lacks_numeric_label_ || message == "directional label undefined";
  if (lacks_numeric_label_ && contains(message, ".Ltmp")) return;
  if (records_.faults.size() == limits::faults)
    add(FaultKind::Limit, {}, 0, formatted("there are more errors than the limit of {}", limits::faults));
  if (records_.faults.size() > limits::faults) return;
  if (message.starts_with("unassigned file number")) {
    if (const Span directive = std::exchange(file_directive_, {})) add(kind, directive, directive.range.begin, message);
    return;
  }
  const Span point = reader_.locate(place);
  add(kind, point ? reader_.statement_around(point) : Span{}, point.range.begin, message);
}

void FaultLog::add_at(FaultKind kind, llvm::SMLoc place, std::string_view message) {
  if (add_unclosed_comment()) return;
  const Span statement = reader_.statement();
  const Span point = reader_.locate(place);
  const bool is_usable = point.buffer == statement.buffer && point.range.begin >= statement.range.begin;
  add(kind, statement, is_usable ? std::min(point.range.begin, statement.range.end) : statement.range.begin, message);
}

FaultKind FaultLog::kind_of_statement_error(std::string_view message) const {
  const std::string name = lower_case(reader_.statement_name());
  if (name == ".error" || name == ".err") return FaultKind::RequestedError;
  if (message.starts_with("no matching '.end")) return FaultKind::UnclosedBlock;
  return FaultKind::Statement;
}

void FaultLog::add_printed(const llvm::SMDiagnostic& diagnostic) {
  const std::string_view message = diagnostic.getMessage();
  const bool is_error = diagnostic.getKind() == llvm::SourceMgr::DK_Error;
  // The conditional log knows better where an unmatched `.if` is.
  if (ignores_printed_ || (!is_error && diagnostic.getKind() != llvm::SourceMgr::DK_Warning) ||
      message == "unmatched .ifs or .elses") {
    return;
  }
  if (has_ended_) {
    add_after_end(is_error ? FaultKind::Layout : FaultKind::Warning, diagnostic.getLoc(), message);
  } else if (!is_error) {
    const bool is_requested = equal_ignoring_case(reader_.statement_name(), ".warning");
    add_at(is_requested ? FaultKind::RequestedWarning : FaultKind::Warning, diagnostic.getLoc(), message);
  } else if (!reader_.include_failure().empty()) {
    add_at(FaultKind::Include, diagnostic.getLoc(), reader_.include_failure());
  } else {
    count_slow_fault();
    // A statement that starts with a number reaches no hook, so the error may be the first news of it.
    if (message == "unexpected token at start of statement") reader_.begin_statement(diagnostic.getLoc());
    if (message.starts_with("no matching '.end") ? add_unclosed_string_in_block(message) : add_unclosed_string())
      return;
    if (message.starts_with("unterminated")) has_swallowed_text_ = true;
    has_runaway_recursion_ = message.starts_with("macros cannot be nested");
    if (has_runaway_recursion_) {
      return add_here(FaultKind::Statement,
                      "macros nest more than 20 levels deep here, which is the assembler's limit");
    }
    add_at(kind_of_statement_error(message), diagnostic.getLoc(), message);
  }
}

}  // namespace gfxasm::mc
