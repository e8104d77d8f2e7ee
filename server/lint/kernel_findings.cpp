#include "lint/kernel_findings.h"

#include "base/format.h"
#include "base/strings.h"
#include "isa/directives.h"

namespace gfxasm {

Finding finding_on(const DeclaredNumber& number, std::string message) {
  return {
      .place = number.statement, .statement = number.statement, .message = std::move(message), .blame = Blame::Body};
}

std::string_view name_of(const Program& program, const DeclaredNumber& number) {
  const std::string_view text = program.text(number.statement);
  return text.substr(0, text.find_first_of(" \t:("));
}

void offer_numbers(const Program& program, Finding& finding, FixSafety safety, const std::vector<NewNumber>& numbers) {
  SpanFix fix{.safety = safety};
  std::vector<std::string> changes;
  for (const auto& [old, value] : numbers) {
    if (value == old.value) continue;
    const isa::DescriptorField* const field = isa::find_descriptor_field(program.target, name_of(program, old));
    if (field != nullptr && !field->range.contains(value)) return;
    if (!parse_integer(program.text(old.place))) fix.safety = FixSafety::Unsafe;
    fix.edits.push_back({old.place, std::to_string(value)});
    changes.push_back(formatted("{} to {}", name_of(program, old), value));
  }
  fix.title = "Set " + listed(changes, "and");
  if (!fix.edits.empty()) finding.fixes.push_back(std::move(fix));
}

SpanNote note_on(const flow::Code& code, const flow::RegisterUse& use, std::string message) {
  Span place = code[use.step].span;
  if (use.access.operand >= 0) {
    place.range = code.program().operands_of(code.form(use.step))[use.access.operand].range.shifted(place.range.begin);
  } else if (code[use.step].kind == flow::StepKind::Decoded) {
    message += formatted(", by '{}'", code.program().string(code.form(use.step).canonical));
  }
  return {place, std::move(message)};
}

std::string highest_name(const flow::RegisterUse& use) {
  return name_of(
      Register{.file = use.access.registers.file, .first = static_cast<std::uint16_t>(use.count() - 1), .count = 1});
}

std::string description_of(const KernelArgument& argument) {
  if (!argument.name.empty()) return formatted("argument '{}'", argument.name);
  return formatted("the argument at offset {}", argument.offset ? argument.offset->value : 0);
}

}  // namespace gfxasm
