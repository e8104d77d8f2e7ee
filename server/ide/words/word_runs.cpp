#include <algorithm>
#include <array>
#include <map>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/words/code_words.h"
#include "ide/words/spell_out.h"

namespace gfxasm {
namespace {

/// The longest instruction takes five words, and each may have a line of its own, or each byte may.
constexpr std::uint32_t lines_looked_around = 24;

bool is_plain_numbers(Snapshot& snapshot, const CodeData& data) {
  if (snapshot.origins().is_expanded(data.span)) return false;
  const std::string_view text = snapshot.origins().written(data.span).text();
  const std::vector<TextRange> parts = split_statement(text, TextRange::between(0, text.size()));
  static constexpr std::array<std::string_view, 10> names{".long",  ".int",  ".4byte", ".quad", ".8byte",
                                                          ".short", ".word", ".2byte", ".byte", ".hword"};
  return parts.size() > 1 && std::ranges::count(names, lower_case(parts[0].in(text))) > 0 &&
         snapshot.uses().uses_in(data.span).empty();
}

bool has_only_comments(std::string_view text, Offset begin, Offset end) {
  bool has_code = false;
  for_each_statement(text.substr(0, end), begin, [&](const StatementExtent& line) {
    has_code = !line.range.empty();
    return !has_code;
  });
  return !has_code;
}

/// `words` follow each other in memory, and neither the first nor the last shares an instruction with another.
std::optional<WordRun> run_of(Snapshot& snapshot, std::span<const CodeWords> words, const SourceFile& file) {
  const Program& program = snapshot.program();
  WordRun run;
  std::vector<std::uint8_t> bytes;
  std::vector<const Instruction*> instructions;
  for (const CodeWords& each : words) {
    const TextRange directive = each.data->span.range;
    if (!is_plain_numbers(snapshot, *each.data)) return std::nullopt;
    if (!run.directives.empty() && (directive.begin < run.directives.back().end ||
                                    !has_only_comments(file.text(), run.directives.back().end, directive.begin)))
      return std::nullopt;
    run.directives.push_back(directive);
    std::ranges::copy(program.bytes_of(*each.data), std::back_inserter(bytes));
    std::ranges::copy(each.instructions, std::back_inserter(instructions));
  }
  const std::uint32_t start = words[0].data->address.offset_bytes;
  if (start % 4 != 0 || bytes.size() % 4 != 0 || instructions[0]->address.offset_bytes < start) return std::nullopt;
  auto next = instructions.begin();
  for (std::uint32_t at = 0; at < bytes.size(); at += run.pieces.back().bytes.size()) {
    while (next != instructions.end() && (*next)->address.offset_bytes < start + at) ++next;
    const Form* const form =
        next != instructions.end() && (*next)->address.offset_bytes == start + at ? &program.form_of(**next) : nullptr;
    const std::uint32_t size = form != nullptr ? form->size_bytes : 4;
    if (at + size > bytes.size()) return std::nullopt;
    run.pieces.push_back({std::string(form != nullptr ? program.string(form->canonical) : ""),
                          {bytes.begin() + at, bytes.begin() + at + size}});
  }
  return run;
}

}  // namespace

std::vector<WordRun> word_runs_at(Snapshot& snapshot, const FileRange& place) {
  const SourceFile& file = *place.file;
  const auto lines_between = [&](std::uint32_t first, std::uint32_t last) {
    return TextRange{file.line_range(first).begin, file.line_range(std::min(last, file.line_count() - 1)).end};
  };
  const std::uint32_t first = file.line_of(place.range.begin);
  const std::uint32_t last = file.line_of(place.range.end - (place.range.empty() ? 0 : 1));
  const TextRange wanted = lines_between(first, last);
  const std::vector<CodeWords> words = code_words_in(
      snapshot, place.file, lines_between(first - std::min(first, lines_looked_around), last + lines_looked_around));
  std::map<TextRange, WordRun> runs;
  for (size_t begin = 0, end = 1; begin < words.size(); begin = end++) {
    while (end < words.size() && words[end - 1].instructions.back() == words[end].instructions.front()) ++end;
    const TextRange written{words[begin].data->span.range.begin, words[end - 1].data->span.range.end};
    if (!written.overlaps(wanted)) continue;
    if (std::optional<WordRun> run = run_of(snapshot, std::span(words).subspan(begin, end - begin), file))
      runs.emplace(written, std::move(*run));
  }
  std::vector<WordRun> in_order;
  in_order.reserve(runs.size());
  for (auto& [range, run] : runs) in_order.push_back(std::move(run));
  return in_order;
}

}  // namespace gfxasm
