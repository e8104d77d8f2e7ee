#include <algorithm>

#include "base/format.h"
#include "diagnose/finding.h"
#include "lint/rule.h"
#include "program/assembly_order.h"

namespace gfxasm::rules {
namespace {

/// LLVM makes a literal that it cannot work out at once relative to the program counter, unless it is a difference or
/// names its own relocation (`needsPCRel` in LLVM 22's AMDGPUMCCodeEmitter.cpp), and leaves zeros in its place.
bool is_left_to_the_linker(const Program& program, const Instruction& instruction, const SymbolUse& use) {
  const Form& form = program.form_of(instruction);
  if (form.awaits_address || form.size_bytes < 8 ||
      std::ranges::any_of(form.bytes().last(4), [](std::uint8_t byte) { return byte != 0; })) {
    return false;
  }
  return std::ranges::any_of(program.operands_of(form), [&](const Operand& operand) {
    const TextRange range = operand.range.shifted(instruction.span.range.begin);
    const std::string_view text = program.text({instruction.span.buffer, range});
    return range.contains(use.span.range) && text.find_first_of("-@,:", 1) == std::string_view::npos;
  });
}

std::vector<Finding> find_late_definition(Inquiry& inquiry, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  std::vector<Finding> findings;
  if (program.extent != Extent::Whole) return findings;
  for (const SymbolUse& use : program.uses) {
    if (use.state != UseState::Undefined || use.role != UseRole::Expression) continue;
    const Index later = program.symbols[use.symbol].first_definition;
    if (later == no_index || program.definitions[later].kind == DefinitionKind::Label) continue;
    const Instruction* const instruction = instruction_around(program, use.span);
    if (instruction == nullptr || !is_left_to_the_linker(program, *instruction, use)) continue;
    findings.push_back({.place = use.span,
                        .statement = instruction->span,
                        .message = formatted("'{}' is not defined until later, so the operand becomes a relocation "
                                             "relative to the program counter, and not its value; define it first",
                                             program.symbol_name(use.symbol)),
                        .notes = {{program.definitions[later].span, "it is defined here"}}});
  }
  return findings;
}

}  // namespace

extern const Rule late_definition{
    .id = "late-definition",
    .severity = Severity::Warning,
    .summary = "An operand uses a constant before the line that defines it.",
    .why =
        "The assembler takes a name that it does not know yet for an address, and asks the linker for its distance "
        "from the instruction. When the name turns out to be a constant, the relocation stays, and the operand never "
        "gets the constant's value. Move the definition above its first use.",
    .example = {.bad = "s_mov_b32 s0, stride\n.set stride, 256\n", .good = ".set stride, 256\ns_mov_b32 s0, stride\n"},
    .check = find_late_definition,
};

}  // namespace gfxasm::rules
