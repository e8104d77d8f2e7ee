#include "lint/check_line.h"

#include "base/numeric_labels.h"
#include "diagnose/attribution.h"
#include "diagnose/faults.h"
#include "flow/flow.h"
#include "lint/run_rules.h"
#include "program/trial.h"

namespace gfxasm {
namespace {

/// With `1f` for each `1b`. A line on its own has nothing before it, whereas a label that may yet come is let pass.
std::string with_labels_ahead(std::string line) {
  for (const TextRange reference : numeric_label_references(line)) line[reference.end - 1] = 'f';
  return line;
}

}  // namespace

Result<LineCheck> check_line(const std::string& line, const isa::Target& target,
                             const std::map<std::string, std::int64_t>& symbols, Assembler& assembler, True16 true16) {
  if (!is_lone_instruction(line)) return Error{"expected one instruction, such as 'v_mov_b32 v0, v1'"};
  const AssemblyRequest request{.file = make_source("<instruction>", with_labels_ahead(line)),
                                .options = {.target = target, .defines = symbols, .wants_canonical_text = true}};
  Result<Program> program = assembler.assemble(request, Files(), {});
  if (!program) return program.error();
  std::erase_if(program->faults, [](const Fault& fault) { return fault.kind == FaultKind::Layout; });
  Inquiry inquiry(*program, assembler, {});
  LineCheck check{.diagnostics = attribute(inquiry, explain_faults(inquiry, Context::Complete))};
  if (program->has_errors()) return check;
  if (program->instructions.empty()) return Error{"the assembler neither took nor refused this line"};
  if (true16 != True16::Any) {
    flow::Flow flow(*program);
    const std::vector<Finding> misspelt = run_rules(inquiry, flow, {.true16 = Chosen<True16>{true16}}, Purpose::Object);
    if (!misspelt.empty()) return LineCheck{.diagnostics = attribute(inquiry, misspelt)};
  }
  const Form& form = program->form_of(program->instructions[0]);
  check.bytes.assign(form.bytes().begin(), form.bytes().end());
  check.canonical = program->string(form.canonical);
  check.awaits_address = form.awaits_address;
  return check;
}

}  // namespace gfxasm
