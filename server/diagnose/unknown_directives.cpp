#include "diagnose/unknown_directives.h"

#include "base/format.h"
#include "base/lexical.h"
#include "base/spelling.h"
#include "diagnose/fix_check.h"
#include "isa/directives.h"

namespace gfxasm {

void explain_unknown_directive(const Program& program, Finding& finding) {
  finding.place.range = word_from(program.buffer_text(finding.statement.buffer), finding.statement.range.begin);
  const std::string_view name = program.text(finding.place);
  const isa::Directive* const known = isa::find_directive(name);
  if (!isa::chips_with_descriptor_field(name).empty()) {
    finding.message = formatted("'{}' must stand between '.amdhsa_kernel' and '.end_amdhsa_kernel'", name);
    return;
  }
  if (known != nullptr && !known->inside.empty()) {
    finding.message = formatted("there is no '{}' for this '{}'", known->inside, name);
    return;
  }
  NearestName nearest(name);
  for (const Macro& macro : program.macros) {
    if (program.text(macro.name) == name && is_read_before(program, finding.place, macro.name)) {
      finding.message = formatted("the macro '{}' is not defined yet", name);
      finding.notes.push_back({macro.name, "it is defined here, later"});
      return;
    }
    nearest.consider(program.text(macro.name));
  }
  for (const isa::Directive& directive : isa::directives()) nearest.consider(directive.name);
  finding.message = formatted("unknown directive '{}'{}", name, did_you_mean(nearest.best()));
  if (const auto& meant = nearest.best()) finding.fixes.push_back(rewriting(finding.place, *meant));
}

}  // namespace gfxasm
