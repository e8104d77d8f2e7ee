#include "mc/descriptor_parser.h"

#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/Support/Casting.h>

#include <algorithm>

#include "base/spelling.h"

namespace gfxasm::mc {
namespace {

constexpr size_t most_attempts = 100;

struct Block {
  /// The statements between the opening line and the closing one.
  std::vector<TextRange> fields;
  std::optional<TextRange> closing;
  /// The line end after which parsing goes on.
  Offset end = 0;
};

Block find_block(std::string_view text, const StatementExtent& opening) {
  Block block{.end = opening.comment.end};
  for_each_statement(text, opening.comment.end + 1, [&](const StatementExtent& line) {
    const std::string_view name = word_from(text, line.range.begin).in(text);
    if (name == ".amdhsa_kernel") return false;
    if (name == ".end_amdhsa_kernel") block.closing = line.range;
    if (name.starts_with(".amdhsa_") || name.starts_with(".end_amdhs")) block.end = line.comment.end;
    if (!line.range.empty() && !block.closing) block.fields.push_back(line.range);
    return !block.closing;
  });
  return block;
}

/// Blanks statements in LLVM's own copy of the text, and puts them back when it is destroyed.
class Blanks {
 public:
  explicit Blanks(std::string_view text) : text_(const_cast<char*>(text.data())) {}
  Blanks(const Blanks&) = delete;
  Blanks& operator=(const Blanks&) = delete;
  ~Blanks() {
    for (const auto& [begin, original] : originals_) std::ranges::copy(original, text_ + begin);
  }

  /// False if it is blank already.
  bool add(TextRange range) {
    if (!originals_.try_emplace(range.begin, text_ + range.begin, range.size()).second) return false;
    std::fill_n(text_ + range.begin, range.size(), ' ');
    return true;
  }

  /// True if `message` only says that a field is missing which was blanked, or which a blanked one misspells.
  bool explain(std::string_view message) const {
    return message.ends_with("is required") && std::ranges::any_of(originals_, [&](const auto& entry) {
             const std::string& field = entry.second;
             return edit_distance(word_from(field, 0).in(field), word_from(message, 0).in(message), 2) <= 2;
           });
  }

 private:
  char* text_;
  std::map<Offset, std::string> originals_;
};

void forget_repeated_uses(std::vector<SymbolUse>& uses, size_t first_use) {
  std::ranges::stable_sort(uses.begin() + first_use, uses.end(), {}, &SymbolUse::span);
  uses.erase(std::ranges::unique(uses.begin() + first_use, uses.end(), {}, &SymbolUse::span).begin(), uses.end());
}

void report_each_field(Run& run, llvm::MCTargetAsmParser& amdgpu, const llvm::AsmToken& directive, const Block& block,
                       std::optional<PendingError> error) {
  const Span opening = run.reader.statement();
  Blanks blanks(run.reader.text());
  for (size_t attempt = 0; error && attempt < most_attempts; ++attempt) {
    const Span point = run.reader.locate(error->place);
    const Offset offset = point.buffer == opening.buffer ? point.range.begin : block.closing->begin;
    const auto after = std::ranges::upper_bound(block.fields, offset, {}, &TextRange::begin);
    const bool is_in_field = after != block.fields.begin() && offset < block.closing->begin;
    const TextRange statement = is_in_field                     ? *(after - 1)
                                : offset < block.closing->begin ? opening.range
                                                                : *block.closing;
    if (blanks.explain(error->message) || (is_in_field && !blanks.add(statement))) return;
    run.faults.add(FaultKind::Descriptor, {opening.buffer, statement},
                   std::clamp(offset, statement.begin, statement.end), error->message);
    if (!is_in_field) return;
    run.reader.seek(opening.range.begin + directive.getString().size());
    (void)amdgpu.parseDirective(directive);
    error = take_pending_error(amdgpu.getParser());
  }
}

/// LLVM keeps only the finished descriptor, so each value is parsed once more.
void record_line(Run& run, llvm::MCAsmParser& parser, TextRange statement) {
  const std::string_view text = run.reader.text();
  const TextRange name = word_from(text, statement.begin);
  DescriptorLine line{
      .name = {run.reader.buffer(), name},
      .expression = TextRange::between(std::min(skip_blanks(text, name.end), statement.end), statement.end)};
  const size_t use_count = run.records.uses.size();
  const llvm::MCExpr* value = nullptr;
  run.reader.seek(line.expression.begin);
  if (!parser.parseExpression(value)) {
    const auto* const constant = llvm::dyn_cast<llvm::MCConstantExpr>(value);
    line.has_value = constant != nullptr;
    if (line.has_value) line.value = constant->getValue();
    if (!line.has_value) run.open_descriptor_lines.emplace_back(run.records.descriptor_lines.size(), value);
  }
  run.records.uses.resize(use_count);
  run.records.descriptor_lines.push_back(line);
  ++run.records.descriptors.back().lines.count;
}

void record_descriptor(Run& run, const llvm::AsmToken& directive, bool is_accepted) {
  const std::string_view text = run.reader.text();
  const Offset begin = skip_blanks(text, run.reader.statement_begin() + directive.getString().size());
  const TextRange name = text[begin] == '"' ? quoted_part(text, run.reader.statement().range).value_or(TextRange{})
                                            : word_from(text, begin);
  run.records.descriptors.push_back({.name = {run.reader.buffer(), name},
                                     .lines = {static_cast<Index>(run.records.descriptor_lines.size()), 0},
                                     .is_accepted = is_accepted});
}

}  // namespace

llvm::ParseStatus parse_descriptor(Run& run, llvm::MCTargetAsmParser& amdgpu, const llvm::AsmToken& directive) {
  const size_t first_use = run.records.uses.size();
  const llvm::ParseStatus status = amdgpu.parseDirective(directive);
  std::optional<PendingError> error = take_pending_error(amdgpu.getParser());
  const bool is_accepted = !error && status.isSuccess();
  if (!error && !is_accepted && run.job.options.triple != default_triple) return status;

  const Block block = find_block(run.reader.text(), run.reader.statement_extent());
  record_descriptor(run, directive, is_accepted);
  if (is_accepted) {
    // An included file or an expansion may have ended inside the block.
    const Span resumption = run.reader.locate(amdgpu.getParser().getTok().getLoc());
    if (!block.closing || resumption.buffer != run.reader.buffer()) return status;
    for (const TextRange field : block.fields) record_line(run, amdgpu.getParser(), field);
    run.reader.seek(resumption.range.begin);
    return status;
  }
  if (!block.closing) {
    run.faults.add_here(FaultKind::UnclosedBlock, "no matching '.end_amdhsa_kernel'");
  } else if (!error) {
    run.faults.add_here(FaultKind::Descriptor, "expected the kernel's name");
  } else {
    report_each_field(run, amdgpu, directive, block, std::move(error));
    forget_repeated_uses(run.records.uses, first_use);
  }
  run.reader.seek(block.end);
  return llvm::ParseStatus::Success;
}

void finish_descriptors(Run& run) {
  if (run.casualty_at(Progress::after_layout) != nullptr) return;
  run.progress.statement = Progress::after_layout;
  for (const auto& [index, value] : run.open_descriptor_lines) {
    DescriptorLine& line = run.records.descriptor_lines[index];
    line.has_value = value->evaluateAsAbsolute(line.value);
  }
}

}  // namespace gfxasm::mc
