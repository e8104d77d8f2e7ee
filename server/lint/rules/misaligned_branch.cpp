#include "base/format.h"
#include "diagnose/branches.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

std::vector<Finding> find_misaligned_branch(Inquiry& inquiry, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  std::vector<Finding> findings;
  if (program.extent != Extent::Whole) return findings;
  for (const Instruction& instruction : program.instructions) {
    const std::optional<BranchTarget> target = branch_target(inquiry, instruction);
    if (!target || target->offset_bytes % 4 == 0) continue;
    findings.push_back(
        {.place = target->place,
         .statement = instruction.span,
         .message = formatted("'{}' is at byte {}, which is not aligned to 4 bytes, so no branch can land on it",
                              program.text(target->place), target->offset_bytes),
         .notes = {{target->label->span, "the label is here"}}});
  }
  return findings;
}

}  // namespace

extern const Rule misaligned_branch{
    .id = "misaligned-branch",
    .severity = Severity::Warning,
    .summary = "A branch goes to an address that is not a multiple of 4.",
    .why =
        "A branch counts its distance in dwords, and the assembler drops the rest, so it lands beside the label. Data "
        "among the code is the usual cause: put `.p2align 2, 0` after it.",
    .example = {.bad = "s_branch .Ldone\n.byte 1\n.Ldone:\ns_endpgm\n",
                .good = "s_branch .Ldone\n.byte 1\n.p2align 2, 0\n.Ldone:\ns_endpgm\n"},
    .check = find_misaligned_branch,
};

}  // namespace gfxasm::rules
