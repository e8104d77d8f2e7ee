#include "mc/recording_parser.h"

#include <llvm/MC/MCParser/MCAsmParser.h>

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "mc/descriptor_parser.h"
#include "mc/metadata_parser.h"
#include "mc/older_directives.h"
#include "mc/recording_streamer.h"
#include "mc/toolchain.h"
#include "program/limits.h"

namespace gfxasm::mc {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view each) { return equal_ignoring_case(name, each); });
}

}  // namespace

RecordingParser::RecordingParser(Run& run, llvm::MCTargetAsmParser& amdgpu, RecordingStreamer& streamer)
    : MCTargetAsmParser(run.toolchain.options(), amdgpu.getSTI(), run.toolchain.instruction_info()),
      run_(run),
      amdgpu_(amdgpu),
      gate_(run),
      instructions_(run, amdgpu, streamer),
      directives_(run),
      expressions_(streamer.expressions()) {}

void RecordingParser::begin_statement(llvm::SMLoc place) {
  run_.begin_statement(place);
  is_passing_over_ = false;
}

bool RecordingParser::tokenIsStartOfStatement(llvm::AsmToken::TokenKind /*kind*/) {
  begin_statement(getTok().getLoc());
  if (const StatementGate::Verdict verdict = gate_.judge(getContext()); verdict != StatementGate::Verdict::Run) {
    pass_over_statement(verdict);
  } else if (is_one_of(getTok().getString(), {".ifdef", ".ifndef", ".ifnotdef"})) {
    log_named_symbols(UseRole::Test, 1);
  }
  return false;
}

/// No hook can refuse a statement, so its tokens are swapped for a directive that `parseDirective` will take.
void RecordingParser::pass_over_statement(StatementGate::Verdict verdict) {
  is_passing_over_ = true;
  run_.reader.seek(gate_.end_of_statement().value_or(run_.reader.statement_extent().comment.end));
  if (verdict == StatementGate::Verdict::Stop) {
    run_.must_stop = true;
    run_.records.extent = Extent::Stopped;
    run_.faults.ignore_printed();
    getLexer().UnLex(llvm::AsmToken(llvm::AsmToken::EndOfStatement, "\n"));
    // The end must lie in a real buffer, since LLVM reports any open `.if` there.
    const std::string_view text = run_.reader.text();
    getLexer().setBuffer(text, text.data() + text.size());
  }
  getLexer().UnLex(llvm::AsmToken(llvm::AsmToken::Identifier, ".passed_over"));
}

bool RecordingParser::isLabel(llvm::AsmToken& name) {
  if (name.is(llvm::AsmToken::Integer)) begin_statement(name.getLoc());
  run_.conditionals.mark_active();
  return true;
}

bool RecordingParser::equalIsAsmAssignment() {
  run_.conditionals.mark_active();
  return true;
}

void RecordingParser::log_named_symbols(UseRole role, size_t most) {
  const std::string_view text = run_.reader.text();
  const std::vector<TextRange> parts = split_statement(text, run_.reader.statement_extent().range);
  for (size_t index = 1; index < parts.size() && index <= most; ++index) {
    const TextRange name = word_from(text, parts[index].begin);
    if (!name.empty())
      run_.symbols.add_use(run_.symbols.find_or_add(name.in(text)), {run_.reader.buffer(), name}, role);
  }
}

void RecordingParser::note_directive(std::string_view name) {
  if (is_one_of(name, {".set", ".long", ".endmacro", ".endr"})) return;
  if (is_one_of(name, {".globl", ".global", ".weak", ".extern", ".hidden", ".protected", ".internal"})) {
    log_named_symbols(UseRole::Declaration, no_index);
  } else if (is_one_of(name, {".type", ".size", ".amdhsa_kernel", ".comm", ".lcomm", ".amdgpu_lds"})) {
    log_named_symbols(UseRole::Declaration, 1);
  } else if (is_one_of(name, {".macro"})) {
    run_.reader.note_macro_definition();
  } else if (is_one_of(name, {".altmacro", ".noaltmacro"})) {
    run_.reader.set_alternate_macros(is_one_of(name, {".altmacro"}));
  } else if (is_one_of(name, {".exitm"})) {
    run_.conditionals.leave_macro_early();
  } else if (is_one_of(name, {".end"})) {
    has_met_end_ = true;
  } else if (is_one_of(name, {".cfi_startproc"})) {
    frame_start_ = run_.reader.statement();
  } else if (is_one_of(name, {".file"})) {
    run_.faults.note_file_directive();
  } else if (name == ".amdgpu_hsa_kernel") {
    ++run_.epoch;
  }
}

llvm::ParseStatus RecordingParser::parseDirective(llvm::AsmToken directive) {
  run_.conditionals.mark_active();
  if (is_passing_over_) {
    // The parser's own `Lex` would go on in the including file.
    while (run_.records.extent == Extent::Stopped && getLexer().isNot(llvm::AsmToken::Eof)) getLexer().Lex();
    return llvm::ParseStatus::Success;
  }
  const std::string_view name = directive.getString();
  if (!directives_.allows(name)) {
    run_.reader.seek(run_.reader.statement_extent().comment.end);
    return llvm::ParseStatus::Success;
  }
  note_directive(name);
  if (name == ".amdhsa_kernel") return parse_descriptor(run_, amdgpu_, directive);
  if (name == ".amdgpu_metadata") return parse_metadata(run_, amdgpu_, directive);
  return run_.job.options.wants_object ? amdgpu_.parseDirective(directive)
                                       : parse_allowing_older(run_, amdgpu_, directive);
}

bool RecordingParser::refuse_nesting() {
  const std::string message =
      formatted("parentheses and signs nest past the limit of {} levels", limits::expression_depth);
  const Span statement = run_.reader.statement_around(run_.reader.locate(getTok().getLoc()));
  run_.faults.add(FaultKind::Limit, statement, statement.range.begin, message);
  return getParser().TokError(message);
}

bool RecordingParser::parsePrimaryExpr(const llvm::MCExpr*& result, llvm::SMLoc& end) {
  const std::string_view text = run_.reader.text();
  const size_t begin = getTok().getLoc().getPointer() - text.data();
  if (begin >= text.size()) return amdgpu_.parsePrimaryExpr(result, end);
  // LLVM reads the term after a sign without coming back here.
  Offset at = begin;
  const size_t outer_nesting = nesting_;
  for (; text[at] == '-' || text[at] == '+' || text[at] == '~' || text[at] == '!'; ++nesting_)
    at = skip_blanks(text, at + 1);
  const bool has_failed =
      nesting_++ > limits::expression_depth ? refuse_nesting() : amdgpu_.parsePrimaryExpr(result, end);
  nesting_ = outer_nesting;
  if (is_digit(text[at])) return has_failed;
  const TextRange name = word_from(text, at);
  if (name.empty() || text[name.end] == '(') return has_failed;
  if (!has_failed && !expressions_.allows(*result)) return getParser().TokError("too long to work out");
  if (const std::optional<Index> symbol = run_.symbols.find(name.in(text))) {
    run_.symbols.add_use(*symbol, {run_.reader.buffer(), name}, UseRole::Expression);
  }
  return has_failed;
}

bool RecordingParser::parseInstruction(llvm::ParseInstructionInfo& info, llvm::StringRef mnemonic, llvm::SMLoc place,
                                       llvm::OperandVector& /*operands*/) {
  if (mnemonic == ".") begin_statement(place);
  run_.conditionals.mark_active();
  instructions_.parse(info, mnemonic, place);
  return false;
}

void RecordingParser::onEndOfFile() {
  amdgpu_.onEndOfFile();
  run_.reader.finish();
  run_.faults.end_statements();
  run_.conditionals.end_statements();
  keep_from_laying_out(getParser());
}

}  // namespace gfxasm::mc
