#include "mc/instruction_parser.h"

#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCParser/MCAsmParser.h>

#include <algorithm>

#include "mc/recording_streamer.h"
#include "mc/toolchain.h"

namespace gfxasm::mc {
namespace {

/// A quick test that passes every statement with a token that LLVM's lexer might refuse, and few others.
bool may_have_bad_token(std::string_view text) {
  for (Offset at = 0; at < text.size();) {
    const std::string_view word = word_from(text, at).in(text);
    if (word.empty()) {
      const char character = text[at++];
      if ((character < ' ' && character != '\t') || character > '~' || character == '"' || character == '\'' ||
          character == '`' || character == '?' || character == '/') {
        return true;
      }
      continue;
    }
    at += word.size();
    if (word.size() == 1 || (word[0] != '0' && word[0] != '.')) continue;
    if (!word.starts_with("0x") || word.size() == 2 || word.find_first_not_of("0123456789abcdefABCDEF", 2) != word.npos)
      return true;
  }
  return false;
}

}  // namespace

void InstructionParser::parse(llvm::ParseInstructionInfo& info, llvm::StringRef mnemonic, llvm::SMLoc place) {
  const StatementExtent extent = run_.reader.statement_extent();
  const Span statement{run_.reader.buffer(), extent.range};
  const std::string_view text = extent.range.in(run_.reader.text());
  Offset line_end = extent.comment.end;
  if (const auto outcome = run_.job.options.reuses_statements ? cache_.find(statement, text) : std::nullopt) {
    repeat(statement, *outcome);
    line_end = repeat_lines_after(line_end);
  } else if (!refuse_without_parsing(mnemonic, statement, text) && assemble(info, mnemonic, place, statement)) {
    return;
  }
  // After an error, LLVM's own recovery may have passed over the next line, and would hide its errors.
  run_.reader.seek(line_end);
  amdgpu_.getParser().Lex();
}

/// For a repeat, LLVM's general parser takes longer to find that it is an instruction than we take to emit it. So this
/// goes on for as long as the lines that follow are repeats, and returns the end of the last. Each counts as a
/// statement, just as if LLVM had read it. The gate does not see them, so they are few, and none if one may be a
/// casualty.
Offset InstructionParser::repeat_lines_after(Offset line_end) {
  constexpr int most_lines = 64;
  const std::string_view source = run_.reader.text();
  for (int count = 0; count < most_lines && run_.job.casualties.empty(); ++count) {
    const size_t line_feed = line_end + (source.substr(line_end).starts_with('\r') ? 1 : 0);
    if (line_feed >= source.size() || source[line_feed] != '\n') break;
    const Offset begin = skip_blanks(source, line_feed + 1);
    if (begin == source.size() || source[begin] < 'a' || source[begin] > 'z') break;
    if (amdgpu_.getContext().lookupMacro(word_from(source, begin).in(source)) != nullptr) break;
    const StatementExtent next = scan_statement(source, begin);
    const Span statement{run_.reader.buffer(), next.range};
    const std::optional<StatementCache::Outcome> outcome = cache_.find(statement, next.range.in(source));
    if (!outcome) break;
    run_.begin_statement(llvm::SMLoc::getFromPointer(source.data() + begin));
    run_.conditionals.mark_active();
    repeat(statement, *outcome);
    line_end = next.comment.end;
  }
  return line_end;
}

void InstructionParser::repeat(Span statement, StatementCache::Outcome outcome) {
  const std::span<const std::uint8_t> bytes = run_.records.forms[outcome.form].bytes();
  streamer_.emit_again(outcome.opcode, {bytes.data(), bytes.size()});
  run_.records.instructions.push_back({.span = statement, .form = outcome.form});
}

bool InstructionParser::refuse_without_parsing(llvm::StringRef mnemonic, Span statement, std::string_view text) {
  if (const auto known = unknown_mnemonics_.find(mnemonic); known != unknown_mnemonics_.end()) {
    run_.faults.add_here(FaultKind::Instruction, known->second);
    return true;
  }
  if (!may_have_bad_token(text)) return false;
  // AMDGPU's parser can spin on a bad token in the last line of a macro, so it is never shown one.
  const std::string line = std::string(text) + "\n";
  llvm::AsmLexer lexer(run_.toolchain.asm_info());
  lexer.setBuffer(line);
  while (lexer.Lex().isNot(llvm::AsmToken::Eof)) {
    if (lexer.isNot(llvm::AsmToken::Error)) continue;
    const size_t offset = std::min<size_t>(lexer.getErrLoc().getPointer() - line.data(), text.size());
    run_.faults.add(FaultKind::Instruction, statement, statement.range.begin + offset, lexer.getErr());
    return true;
  }
  return false;
}

/// AMDGPU's parser reads what stands between the bars of `|x|` without the hook that logs uses.
void InstructionParser::log_uses_in_bars(Span statement, std::string_view text, size_t first_use) {
  for (size_t bar = text.find('|'); bar != std::string_view::npos; bar = text.find('|', bar + 1)) {
    const TextRange word = word_from(text, skip_blanks(text, bar + 1));
    const Span span{statement.buffer, word.shifted(statement.range.begin)};
    std::vector<SymbolUse>& uses = run_.records.uses;
    const std::optional<Index> symbol = run_.symbols.find(word.in(text));
    if (!symbol || !text.substr(skip_blanks(text, word.end)).starts_with('|') ||
        std::ranges::count(std::span(uses).subspan(first_use), span, &SymbolUse::span) > 0) {
      continue;
    }
    run_.symbols.add_use(*symbol, span, UseRole::Expression);
    std::ranges::sort(std::span(uses).subspan(first_use), {}, &SymbolUse::span);
  }
}

bool InstructionParser::assemble(llvm::ParseInstructionInfo& info, llvm::StringRef mnemonic, llvm::SMLoc place,
                                 Span statement) {
  const std::string_view text = statement.range.in(run_.reader.text());
  const size_t first_use = run_.records.uses.size();
  const size_t faults_before = run_.records.faults.size();
  llvm::MCAsmParser& parser = amdgpu_.getParser();
  llvm::SmallVector<std::unique_ptr<llvm::MCParsedAsmOperand>, 16> operands;
  unsigned opcode = 0;
  std::uint64_t failing_operand = 0;
  if (!amdgpu_.parseInstruction(info, mnemonic, place, operands) && !parser.hasPendingError()) {
    amdgpu_.matchAndEmitInstruction(place, opcode, operands, streamer_, failing_operand, false);
  }
  log_uses_in_bars(statement, text, first_use);

  const Emitted* const emitted = streamer_.take_emitted();
  if (emitted != nullptr) {
    const Index form = forms_.add(text, operands, *emitted);
    run_.records.instructions.push_back({.span = statement, .form = form});
    if (!emitted->depends_on_layout && run_.records.faults.size() == faults_before && !parser.hasPendingError()) {
      cache_.add(statement, text, first_use, {form, emitted->instruction.getOpcode()});
    }
  }
  const std::optional<PendingError> error = take_pending_error(parser);
  if (!error) return emitted != nullptr;
  run_.faults.add_at(FaultKind::Instruction, error->place, error->message);
  if (error->message.starts_with("invalid instruction")) {
    unknown_mnemonics_[mnemonic] = error->message;
    run_.faults.count_slow_fault();
  }
  return false;
}

}  // namespace gfxasm::mc
