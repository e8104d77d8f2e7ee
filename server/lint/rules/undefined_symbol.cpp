#include <algorithm>
#include <set>

#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/fix_check.h"
#include "diagnose/undefined_names.h"
#include "lint/rule.h"
#include "project/discovery.h"

namespace gfxasm::rules {
namespace {

/// True if text that the assembler did not read may define any name.
bool may_lack_definitions(const Program& program) {
  return program.extent == Extent::Stopped || is_fragment(program.files[0]->path()) ||
         std::ranges::any_of(program.faults, [](const Fault& fault) {
           return fault.kind == FaultKind::Include || fault.kind == FaultKind::UnclosedBlock;
         });
}

bool is_data_directive(std::string_view statement) {
  const std::string name = lower_case(word_from(statement, 0).in(statement));
  return name == ".long" || name == ".int" || name == ".4byte" || name == ".quad" || name == ".8byte";
}

std::vector<Finding> find_undefined_symbol(Inquiry& inquiry, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  std::vector<Finding> findings;
  if (may_lack_definitions(program)) return findings;
  const std::set<std::string_view> in_doubt = names_in_doubt(program, inquiry.uses);
  std::set<Span> refused;
  for (const Fault& fault : program.faults) {
    if (fault.is_error()) refused.insert(fault.statement);
  }
  UndefinedNames names(inquiry);
  // One long line may hold thousands of uses.
  Span statement;
  bool spells_relocation = false;
  for (const SymbolUse& use : program.uses) {
    const SymbolUse* const undefined = names.undefined_behind(use);
    if (undefined == nullptr || program.symbols[undefined->symbol].is_declared) continue;
    const std::string_view name = program.symbol_name(undefined->symbol);
    if (!statement.contains(use.span)) {
      statement = statement_around(program, use.span);
      spells_relocation = contains(program.text(statement), "@");
    }
    const std::string_view text = program.text(statement);
    // An undefined `.L` name is an error, and a relocation that is spelt out is meant.
    if (name.starts_with(".L") || in_doubt.contains(name) || refused.contains(statement) || spells_relocation ||
        (undefined != &use && contains(program.text(statement_around(program, undefined->span)), "@"))) {
      continue;
    }
    constexpr std::string_view consequence = ", so it becomes a relocation";
    if (instruction_around(program, use.span) != nullptr) {
      findings.push_back(names.describe(use, statement, Wanted::Operand, consequence));
    } else if (is_data_directive(text)) {
      // Compilers put the addresses of external symbols in data without declaring them.
      Finding finding = names.describe(use, statement, Wanted::Number, consequence);
      if (!finding.fixes.empty()) findings.push_back(std::move(finding));
    }
  }
  keep_fixes_that_assemble(inquiry, findings);
  return findings;
}

}  // namespace

extern const Rule undefined_symbol{
    .id = "undefined-symbol",
    .severity = Severity::Warning,
    .summary = "A name is used, and nothing defines or declares it.",
    .why =
        "The assembler takes an unknown name for the address of something in another object. So a misspelt constant, "
        "or a misspelt register such as `V1` or `vcc_low`, assembles, with a relocation in place of the value. If the "
        "name is external, declare it with `.extern` or `.globl`, or say which relocation you want, as in "
        "`name@rel32@lo`.\n\n"
        "It is an error where the value is needed at once: in a register index, a modifier, a condition or a branch. "
        "An alias that was retired with `.set name, UNDEF` or `.set name, 0x7fffffff` counts as undefined.",
    .example = {.bad = ".set stride, 4\nv_mov_b32 v0, strdie\n", .good = ".set stride, 4\nv_mov_b32 v0, stride\n"},
    .check = find_undefined_symbol,
};

}  // namespace gfxasm::rules
