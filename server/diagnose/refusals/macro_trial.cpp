#include "diagnose/refusals/macro_trial.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/lexical.h"

namespace gfxasm::refusals {
namespace {

constexpr int most_runs = 16;

std::string macro_definitions(const Program& program) {
  std::string source;
  std::set<std::string_view> defined;
  for (const Macro& macro : program.macros) {
    if (!defined.insert(program.text(macro.name)).second) continue;
    source +=
        formatted(".macro {}\n.endm\n", program.text({macro.name.buffer, {macro.name.range.begin, macro.body.end}}));
  }
  return source;
}

/// Each with its last value, but for those that the call itself uses.
Symbols constants_of(const Program& program, Symbols in_call) {
  for (auto each = program.definitions.rbegin(); each != program.definitions.rend(); ++each) {
    if (each->kind == DefinitionKind::Constant)
      in_call.try_emplace(std::string(program.symbol_name(each->symbol)), each->value);
  }
  return in_call;
}

}  // namespace

MacroTrial::MacroTrial(Inquiry& inquiry) : inquiry_(inquiry) {
  std::set<std::string_view> names;
  for (const Macro& macro : inquiry.program.macros) names.insert(inquiry.program.text(macro.name));
  names_.assign(names.begin(), names.end());
}

bool MacroTrial::assembles(std::string_view call, const Symbols& symbols) {
  if (!std::ranges::binary_search(names_, word_from(call, 0).in(call)) || ++runs_ > most_runs) return false;
  const Program& program = inquiry_.program;
  const AssemblyRequest request{.file = make_source("trial", formatted("{}{}\n", macro_definitions(program), call)),
                                .options = {.target = program.target, .defines = constants_of(program, symbols)}};
  const Result<Program> result = inquiry_.assembler.assemble(request, Files(), inquiry_.stop);
  // A call that hangs the assembler must not be waited for again.
  if (!result || result->extent == Extent::Stopped) runs_ = most_runs;
  // A label that is undefined here may well be defined where the call belongs.
  return result && std::ranges::none_of(result->faults, [](const Fault& fault) {
           return fault.is_error() && fault.kind != FaultKind::Layout;
         });
}

}  // namespace gfxasm::refusals
