// The widths of an image instruction's data and address. Several modifiers decide each, so every width is tried.
#include "base/format.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/register_edits.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

/// "with 'dmask:0xf' and 'tfe'".
std::string deciding_modifiers(const Reading& reading, const isa::Modifier& resizer) {
  std::vector<std::string> deciding;
  for (const Part& modifier : reading.clause.modifiers) {
    const isa::Modifier* const known = reading.best().form->find_modifier(modifier.name);
    if (known != nullptr && known->resizes == resizer.resizes) deciding.push_back(named(modifier));
  }
  return deciding.empty() ? formatted("without '{}'", resizer.name) : "with " + listed(deciding, "and");
}

Cause of_width(const Reading& reading, const isa::Operand& operand, const isa::Modifier& resizer, const Part& part,
               int count) {
  Cause cause{"wrong-register-width", part.range,
              formatted("{}, {} takes {}, but {} is {}", deciding_modifiers(reading, resizer),
                        slot_name(reading.clause, operand), counted(count, "VGPR"), named(part), part.count)};
  cause.proofs = {{{part.range, register_text(RegisterFile::Vgpr, 0, count)}},
                  {{part.range, formatted("[{}]", joined(std::vector<std::string_view>(count, "v0"), ", "))}}};
  if (part.is_vector()) cause.prove_by(resized(reading.line, part, count));
  mend_resizer(reading, reading.best(), resizer, part, cause);
  return cause;
}

}  // namespace

void add_image_size_causes(const Reading& reading, Causes& causes) {
  const Fit& fit = reading.best();
  for (size_t index = 0; index < fit.slots.size(); ++index) {
    const isa::Operand* const operand = fit.slots[index];
    const Part& part = reading.clause.operands[index];
    if (operand == nullptr || (!part.is_vector() && part.kind != PartKind::List)) continue;
    const isa::Modifier* const resizer = fit.form->find_modifier(operand->name == "vdata" ? "dmask" : "dim");
    if (resizer == nullptr || resizer->resizes != operand->name) continue;
    const Mismatch* const mismatch = fit.mismatch_of(&part);
    if (mismatch != nullptr ? mismatch->flaw != Flaw::Width : !fit.mismatches.empty()) continue;
    for (const int bits : operand->widths_bits) {
      if (bits != 32 * part.count) causes.push_back(of_width(reading, *operand, *resizer, part, bits / 32));
    }
  }
}

}  // namespace gfxasm::refusals
