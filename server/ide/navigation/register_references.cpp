#include "ide/navigation/register_references.h"

#include <algorithm>

#include "base/lexical.h"
#include "flow/banks.h"
#include "ide/navigation/readings.h"
#include "ide/navigation/registers.h"

namespace gfxasm::navigation {
namespace {

class RegisterSearch {
 public:
  RegisterSearch(Scope& scope, const FileRange& spelling) : scope_(scope), snapshot_(scope.snapshot()) {
    for (const Span reading : scope.names().readings(spelling)) {
      want(physical_register_at(snapshot_, reading));
      if (wanted_.empty() && register_at(snapshot_, reading)) in_unknown_bank_ = spelling;
    }
    if (wanted_.empty() && !in_unknown_bank_) want(register_named(spelling.text()));
  }

  std::vector<Occurrence> run() && {
    if (wanted_.empty() && in_unknown_bank_) return {{*in_unknown_bank_, Usage::Text}};
    if (wanted_.empty()) return {};
    if (!snapshot_.has_program()) {
      for (const SourcePtr& file : scope_.sources()) search_text(file);
      return std::move(found_);
    }
    const Program& program = snapshot_.program();
    flow::Flow& flow = *snapshot_.analysis().flow;
    for (const Instruction& instruction : program.instructions) {
      const Index step = flow::has_banks(program.target) ? flow.code().step_of(instruction) : no_index;
      for (const RegisterAccess& access :
           step == no_index ? program.accesses_of(program.form_of(instruction)) : flow.accesses(step)) {
        if (is_wanted(access.registers)) add_access(instruction, access);
      }
    }
    for (const Instruction& instruction : program.decoded) search_words(flow, instruction);
    for (const Span span : program.inactive) search_unassembled(span);
    for (const Fault& fault : program.faults) {
      if (fault.kind == FaultKind::Instruction && fault.statement) search_unassembled(fault.statement);
    }
    return std::move(found_);
  }

 private:
  void want(std::optional<Register> registers) {
    if (registers && std::ranges::count(wanted_, *registers) == 0) wanted_.push_back(*registers);
  }

  bool is_wanted(std::optional<Register> registers) const {
    return registers && std::ranges::any_of(wanted_, [&](Register each) { return each.overlaps(*registers); });
  }

  /// The register without its sign or bars, or its own entry in an image's list of addresses.
  Span spelling_of(const Instruction& instruction, const RegisterAccess& access) {
    const Program& program = snapshot_.program();
    const Index buffer = instruction.span.buffer;
    const std::span<const Operand> operands = program.operands_of(program.form_of(instruction));
    for (int index = 0; index < std::ssize(operands); ++index) {
      const Span operand{buffer, operands[index].range.shifted(instruction.span.range.begin)};
      const bool is_list = program.text(operand).starts_with('[');
      if (index != access.operand && (access.operand >= 0 || !is_list)) continue;
      for (const TextRange range : registers_spelled_in(program.buffer_text(buffer), operand.range)) {
        if (!is_list) return {buffer, range};
        const std::optional<Register> entry = register_at(snapshot_, {buffer, range});
        if (is_wanted(entry) && entry->overlaps(access.registers)) return {buffer, range};
      }
      if (index == access.operand) return operand;
    }
    return {};
  }

  void add_access(const Instruction& instruction, const RegisterAccess& access) {
    const Program& program = snapshot_.program();
    const Usage usage = access.access == Access::Write ? Usage::Write : Usage::Read;
    Span span = spelling_of(instruction, access);
    if (!span) {
      if (access.registers.file == RegisterFile::Exec && usage == Usage::Read) return;
      span = {instruction.span.buffer,
              word_from(program.buffer_text(instruction.span.buffer), instruction.span.range.begin)};
    }
    const FileRange place = snapshot_.origins().typed(span);
    found_.push_back({place, usage});
    if (!snapshot_.origins().is_expanded(span)) return;
    // The body alone would not tell which call it is.
    const auto uses = snapshot_.uses().uses_in(span);
    if (uses.empty() || !alias_used_at(program, *uses[0])) return;
    const FileRange alias = typed_name(program, snapshot_.origins(), uses[0]->span).place;
    if (alias.file != place.file || !alias.range.overlaps(place.range)) found_.push_back({alias, usage});
  }

  void search_words(flow::Flow& flow, const Instruction& instruction) {
    const Index step = instruction.span ? flow.code().step_of(instruction) : no_index;
    if (step == no_index) return;
    for (const RegisterAccess& access : flow.accesses(step)) {
      const bool is_written = access.access == Access::Write;
      if (!is_wanted(access.registers) || (access.registers.file == RegisterFile::Exec && !is_written)) continue;
      if (!flow.graph().nodes_with(step).empty())
        found_.push_back({snapshot_.origins().typed(instruction.span), is_written ? Usage::Write : Usage::Read});
    }
  }

  void search_unassembled(Span span) {
    const std::string_view text = snapshot_.program().buffer_text(span.buffer).substr(0, span.range.end);
    for_each_statement(text, span.range.begin, [&](const StatementExtent& line) {
      for (const TextRange range : registers_spelled_in(text, line.range)) {
        if (is_wanted(register_at(snapshot_, {span.buffer, range})))
          found_.push_back({snapshot_.origins().typed({span.buffer, range}), Usage::Text});
      }
      return true;
    });
  }

  void search_text(const SourcePtr& file) {
    const std::string_view text = file->text();
    for_each_statement(text, 0, [&](const StatementExtent& line) {
      for (const TextRange range : registers_spelled_in(text, line.range)) {
        if (is_wanted(register_named(range.in(text)))) found_.push_back({{file, range}, Usage::Text});
      }
      return true;
    });
  }

  Scope& scope_;
  Snapshot& snapshot_;
  std::vector<Register> wanted_;
  std::optional<FileRange> in_unknown_bank_;
  std::vector<Occurrence> found_;
};

}  // namespace

std::vector<Occurrence> references_to_register(Scope& scope, const FileRange& spelling) {
  return RegisterSearch(scope, spelling).run();
}

}  // namespace gfxasm::navigation
