#include "ide/words/spell_out.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/layout.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "lint/assemble.h"
#include "lint/revision.h"
#include "program/trial.h"

namespace gfxasm {
namespace {

/// The bytes that each of the runs' instructions assembles to. One whose name a macro has taken gives none.
std::map<std::string, std::vector<std::uint8_t>> bytes_by_text(const std::vector<WordRun>& runs, const Program& program,
                                                               const CheckContext& context) {
  std::set<std::string_view> macros;
  for (const Macro& macro : program.macros) macros.insert(program.text(macro.name));
  std::map<std::string, std::vector<std::uint8_t>> bytes;
  std::vector<Trial> trials;
  for (const WordRun& run : runs) {
    for (const WordRun::Piece& piece : run.pieces) {
      if (bytes.try_emplace(piece.text).second && !macros.contains(word_from(piece.text, 0).in(piece.text)))
        trials.push_back({piece.text});
    }
  }
  const Result<std::vector<TrialResult>> results = run_trials(context.assembler, program.target, trials, context.stop);
  for (size_t index = 0; results && index < trials.size(); ++index) bytes[trials[index].text] = (*results)[index].bytes;
  return bytes;
}

std::string as_long_directive(const std::vector<std::uint8_t>& bytes) {
  const std::string words = hex_words(bytes);
  return ".long 0x" + joined(split(words, " "), ", 0x");
}

/// With its line, if it has that to itself.
TextRange removal_of(const SourceFile& file, TextRange directive) {
  const std::uint32_t number = file.line_of(directive.begin);
  const TextRange line = file.line_range(number);
  if (trimmed(line.in(file.text())) == directive.in(file.text())) return {file.line_range(number - 1).end, line.end};
  return {directive.begin, skip_blanks(std::string_view(file.text()).substr(0, directive.end + 1), directive.end)};
}

/// Each section's bytes, with gaps as zeros.
std::vector<std::vector<std::uint8_t>> code_image_of(const Program& program) {
  std::vector<std::vector<std::uint8_t>> sections(program.sections.size());
  const auto put = [&](Address address, std::span<const std::uint8_t> bytes) {
    std::vector<std::uint8_t>& section = sections.at(address.section);
    section.resize(std::max(section.size(), address.offset_bytes + bytes.size()));
    std::ranges::copy(bytes, section.begin() + address.offset_bytes);
  };
  for (const Instruction& each : program.instructions) put(each.address, program.form_of(each).bytes());
  for (const CodeData& each : program.code_data) put(each.address, program.bytes_of(each));
  return sections;
}

bool keeps_the_code(const std::vector<Edit>& edits, const SourcePtr& file, Analysis analysis,
                    const CheckContext& context) {
  Revision revision(file);
  revision.apply(edits);
  Files files = context.files;
  files.set_unsaved(revision.current);
  if (analysis.file == file) analysis.file = revision.current;
  const Result<Program> after = assemble_as_set(
      analysis, {context.options, context.configs, files, context.assembler, Purpose::Lint, context.stop});
  const Program& before = *analysis.program;
  return after && after->extent == before.extent && after->faults.size() <= before.faults.size() &&
         code_image_of(*after) == code_image_of(before);
}

}  // namespace

std::optional<SpelledOut> spell_out(const std::vector<WordRun>& runs, const SourcePtr& file, const Analysis& analysis,
                                    const CheckContext& context) {
  const std::map<std::string, std::vector<std::uint8_t>> assembled = bytes_by_text(runs, *analysis.program, context);
  const auto is_faithful = [&](const WordRun::Piece& piece) { return assembled.at(piece.text) == piece.bytes; };
  SpelledOut result;
  std::vector<std::string_view> instructions;
  for (const WordRun& run : runs) {
    if (std::ranges::none_of(run.pieces, is_faithful)) continue;
    std::vector<std::string> lines;
    for (const WordRun::Piece& piece : run.pieces) {
      lines.push_back(is_faithful(piece) ? piece.text : as_long_directive(piece.bytes));
      if (is_faithful(piece)) instructions.emplace_back(piece.text);
    }
    const TextRange first = run.directives[0];
    const std::string separator =
        formatted("{}{}", line_end_at(*file, first.begin), indentation_at(*file, first.begin));
    result.edits.push_back({{file, first}, joined(lines, separator)});
    for (const TextRange directive : std::span(run.directives).subspan(1))
      result.edits.push_back({{file, removal_of(*file, directive)}, ""});
  }
  if (instructions.empty() || !keeps_the_code(result.edits, file, analysis, context)) return std::nullopt;
  result.title = instructions.size() == 1 ? formatted("Write these words as the instruction '{}'", instructions[0])
                                          : formatted("Write these words as {} instructions", instructions.size());
  return result;
}

}  // namespace gfxasm
