#include "ide/inlay_hints.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "base/text_forms.h"
#include "flow/banks.h"
#include "flow/liveness.h"
#include "ide/hint_sheet.h"
#include "ide/navigation/branches.h"
#include "ide/navigation/readings.h"
#include "ide/navigation/registers.h"
#include "ide/waits.h"
#include "ide/words/code_words.h"
#include "program/macro_arguments.h"

namespace gfxasm {
namespace {

using namespace navigation;

constexpr size_t most_hinted_instructions = 4;
constexpr size_t most_nesting = 16;
/// A statement is split anew for each symbol in it.
constexpr Offset longest_statement_bytes = 4096;
/// From here on a number is more likely a mask or an address than a count.
constexpr std::int64_t least_hexadecimal = 0x10000;

std::string number_text(std::int64_t value) {
  return value >= least_hexadecimal ? formatted("{:#x}", value) : std::to_string(value);
}

/// The stretches around `offset` that may be one expression, the widest first: the operand, and then what commas,
/// colons and brackets mark off inside it.
std::vector<TextRange> stretches_around(std::string_view text, TextRange statement, Offset offset) {
  const std::vector<TextRange> parts = split_statement(text, statement);
  const auto part = std::ranges::find_if(parts, [&](TextRange each) { return each.contains(offset); });
  if (part == parts.end()) return {};
  std::vector<Offset> begins{part->begin + (text[part->begin] == '=' ? 1 : 0)};
  std::vector<TextRange> stretches;
  const auto end_stretch = [&](Offset end) {
    const TextRange stretch = TextRange::of(trimmed(TextRange{begins.back(), end}.in(text)), text);
    if (begins.back() <= offset && offset < end) stretches.insert(stretches.begin(), stretch);
    begins.back() = end + 1;
  };
  for (Offset at = begins.back(); at < part->end && begins.size() < most_nesting; ++at) {
    const bool closes = (text[at] == ')' || text[at] == ']') && begins.size() > 1;
    if (text[at] == '(' || text[at] == '[') begins.push_back(at + 1);
    if (closes || text[at] == ',' || text[at] == ':') end_stretch(at);
    if (closes) begins.pop_back();
  }
  end_stretch(part->end);
  return stretches;
}

class HintCollector {
 public:
  HintCollector(Snapshot& snapshot, const SourcePtr& file, HintSheet& sheet)
      : snapshot_(snapshot), program_(snapshot.program()), origins_(snapshot.origins()), file_(file), sheet_(sheet) {}

  void add_registers() {
    for (const Instruction& instruction : program_.instructions) {
      if (!sheet_.may_show(instruction.span)) continue;
      const Index buffer = instruction.span.buffer;
      for (const TextRange range : registers_spelled_in(program_.buffer_text(buffer), instruction.span.range))
        add_register({buffer, range});
      if (has_banks_) add_bank_switch(instruction);
    }
    for (Index index = 0; index < program_.definitions.size(); ++index) {
      const Span name = program_.definitions[index].span;
      if (!name || !sheet_.may_show(name)) continue;
      if (const auto named = alias_defined_by(snapshot_, index))
        sheet_.add(typed_name(program_, origins_, name).place, HintKind::Register, name_of(*named));
    }
  }

  void add_constants() {
    Span done;
    for (const SymbolUse& use : program_.uses) {
      if (use.state != UseState::Value || use.role != UseRole::Expression) continue;
      if (sheet_.may_show(use.span) && !done.contains(use.span)) done = add_constant(use.span);
    }
  }

  void add_parameter_names() {
    for (Index index = 0; index < program_.buffers.size(); ++index) {
      const Buffer& buffer = program_.buffers[index];
      if (buffer.kind != BufferKind::Macro || !sheet_.may_show(buffer.call)) continue;
      const Macro& macro = program_.macros[buffer.source];
      const std::vector<TextRange> arguments = arguments_by_parameter(program_, index);
      for (size_t position = 0; position < arguments.size(); ++position)
        add_parameter_name({buffer.call.buffer, arguments[position]},
                           program_.text({macro.name.buffer, program_.parameters_of(macro)[position].name}));
    }
  }

  void add_branch_targets() {
    std::optional<AddressIndex> addresses;
    for (const Instruction& instruction : program_.instructions) {
      const std::optional<Branch> branch =
          sheet_.may_show(instruction.span) ? branch_of(program_, instruction) : std::nullopt;
      if (!branch || !is_numeric(snapshot_, *branch)) continue;
      if (!addresses) addresses.emplace(program_);
      sheet_.add(origins_.typed(branch->operand), HintKind::BranchTarget, target_text(*addresses, branch->target));
    }
  }

  void add_instructions() {
    for (const CodeWords& words : code_words_in(snapshot_, file_, sheet_.lines())) {
      std::vector<std::string_view> texts;
      for (const Instruction* const each : words.instructions) {
        if (each->address >= words.data->address && texts.size() <= most_hinted_instructions)
          texts.push_back(texts.size() < most_hinted_instructions ? program_.string(program_.form_of(*each).canonical)
                                                                  : "…");
      }
      if (!texts.empty()) sheet_.add(origins_.written(words.data->span), HintKind::Instruction, joined(texts, "; "));
    }
  }

  void add_waits() {
    for (const Instruction& instruction : program_.instructions) {
      if (!sheet_.may_show(instruction.span)) continue;
      if (std::string ready = registers_made_ready(snapshot_, instruction); !ready.empty())
        sheet_.add(origins_.written(instruction.span), HintKind::Ready, std::move(ready));
    }
  }

  void add_addresses() {
    if (program_.extent != Extent::Whole) return;
    const auto add_code = [&](Span span, Address address, std::span<const std::uint8_t> bytes, bool is_partial) {
      if (!sheet_.may_show(span)) return;
      const auto shown = bytes.first(std::min(bytes.size(), Form().byte_storage.size()));
      sheet_.add(origins_.written(span), HintKind::Address,
                 formatted("{:#06x}: {}{}", address.offset_bytes, hex_bytes(shown),
                           is_partial                    ? " (before linking)"
                           : shown.size() < bytes.size() ? " ..."
                                                         : ""));
    };
    for (const Instruction& instruction : program_.instructions) {
      const Form& form = program_.form_of(instruction);
      add_code(instruction.span, instruction.address, form.bytes(), form.awaits_address);
    }
    for (const CodeData& data : program_.code_data) add_code(data.span, data.address, program_.bytes_of(data), false);
  }

  /// A line that gives several instructions, as a macro call does, shows the most that is live before any of them.
  void add_live_registers() {
    flow::Flow& flow = *snapshot_.analysis().flow;
    std::map<Offset, RegisterCounts> most;
    for (Index step = 0; step < flow.code().size(); ++step) {
      const std::optional<RegisterCounts> live = flow.shared<flow::Pressure>().before(step);
      if (!live || flow.code()[step].kind == flow::StepKind::Padding) continue;
      for (Span span = flow.code()[step].span; span;) {
        const FileRange place = sheet_.may_show(span) ? origins_.written(span) : FileRange{};
        if (place.file == file_) most[place.range.end].raise_to(*live);
        const Buffer& buffer = program_.buffers[span.buffer];
        span = buffer.kind == BufferKind::File ? Span{} : buffer.call;
      }
    }
    for (const auto& [end, live] : most) {
      sheet_.add(
          {file_, {end, end}}, HintKind::LiveRegisters,
          formatted("live: {}v {}{}s", live.vgprs, live.agprs > 0 ? formatted("{}a ", live.agprs) : "", live.sgprs));
    }
  }

 private:
  /// Where the whole of `span` was typed; none if it is only a part of an argument that LLVM respaced.
  std::optional<FileRange> place_of(Span span) {
    const FileRange place = origins_.typed(span);
    const bool is_part = origins_.is_expanded(span) && place != origins_.written(span) &&
                         !contains(place.text(), "\\") &&
                         without_blanks(place.text()) != without_blanks(program_.text(span));
    return is_part ? std::nullopt : std::optional(place);
  }

  void add_register(Span span) {
    if (!has_banks_ && !origins_.is_expanded(span) && !contains(program_.text(span), "[")) return;
    const std::optional<Register> named = physical_register_at(snapshot_, span);
    const std::optional<FileRange> place = named ? place_of(span) : std::nullopt;
    if (!place) return;
    const bool is_plain =
        register_named(place->text()) == named && place->text().find_first_of("+-*") == std::string_view::npos;
    if (!is_plain) sheet_.add(*place, HintKind::Register, name_of(*named));
    const auto uses = origins_.is_expanded(span) ? snapshot_.uses().uses_in(span) : std::span<const SymbolUse* const>();
    const std::optional<Register> base = uses.empty() ? std::nullopt : alias_used_at(program_, *uses[0]);
    if (!base) return;
    const FileRange alias = typed_name(program_, origins_, uses[0]->span).place;
    if (alias.file != place->file || !alias.range.overlaps(place->range))
      sheet_.add(alias, HintKind::Register, name_of(*base));
  }

  void add_bank_switch(const Instruction& instruction) {
    const Form& form = program_.form_of(instruction);
    const std::optional<std::int64_t> bits = value_in(program_, form, FieldRole::Immediate);
    if (!bits || program_.mnemonic_of(form) != "s_set_vgpr_msb") return;
    sheet_.add(origins_.written(instruction.span), HintKind::Register,
               formatted("dst={} src0={} src1={} src2={}", *bits >> 6 & 3, *bits & 3, *bits >> 2 & 3, *bits >> 4 & 3));
  }

  /// Returns what it has dealt with.
  Span add_constant(Span name) {
    const std::string_view text = program_.buffer_text(name.buffer);
    const TextRange statement = statement_on_line(text, name.range.begin);
    if (statement.size() > longest_statement_bytes) return {name.buffer, statement};
    for (const TextRange stretch : stretches_around(text, statement, name.range.begin)) {
      const Span span{name.buffer, stretch};
      const auto is_around = [&](TextRange spelling) { return spelling.contains(name.range); };
      if (std::ranges::any_of(registers_spelled_in(text, stretch), is_around)) return span;
      const std::optional<std::int64_t> value = snapshot_.names().value_of(span);
      if (!value) continue;
      if (const std::optional<FileRange> place = place_of(span))
        sheet_.add(*place, HintKind::Constant, number_text(*value));
      return span;
    }
    return {};
  }

  void add_parameter_name(Span argument, std::string_view parameter) {
    if (argument.range.empty()) return;
    const FileRange place = origins_.written({argument.buffer, {argument.range.begin, argument.range.begin + 1}});
    const std::string_view written = origins_.written(argument).text();
    const std::string_view before = trimmed(program_.buffer_text(argument.buffer).substr(0, argument.range.begin));
    if (before.ends_with('=') || written.substr(written.starts_with('\\') ? 1 : 0) == parameter) return;
    sheet_.add({place.file, {place.range.begin, place.range.begin}}, HintKind::Parameter, formatted("{}:", parameter));
  }

  std::string target_text(const AddressIndex& addresses, Address target) {
    if (const std::string_view label = addresses.label_at(target); !label.empty()) return std::string(label);
    const Span statement = addresses.statement_at(target);
    return statement ? line_and_file(origins_.written(statement), file_) : "no instruction";
  }

  Snapshot& snapshot_;
  const Program& program_;
  Origins& origins_;
  const SourcePtr& file_;
  HintSheet& sheet_;
  bool has_banks_ = flow::has_banks(program_.target);
};

}  // namespace

std::vector<InlayHint> inlay_hints(Snapshot& snapshot, const SourcePtr& file, TextRange range,
                                   const InlayHintOptions& options) {
  if (!snapshot.has_program()) return {};
  HintSheet sheet(snapshot, file, range);
  HintCollector collector(snapshot, file, sheet);
  if (options.registers) collector.add_registers();
  if (options.constants) collector.add_constants();
  if (options.parameter_names) collector.add_parameter_names();
  if (options.branch_targets) collector.add_branch_targets();
  if (options.instructions) collector.add_instructions();
  if (options.waits) collector.add_waits();
  if (options.live_registers) collector.add_live_registers();
  if (options.addresses) collector.add_addresses();
  return sheet.finish();
}

}  // namespace gfxasm
