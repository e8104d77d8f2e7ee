#pragma once

#include <map>
#include <optional>
#include <set>

#include "diagnose/finding.h"

namespace gfxasm {

/// What MIOpen sets a register alias to when it gives the register up.
constexpr std::int64_t retired_alias_value = 0x7fffffff;

/// What a name must be to work where it stands.
enum class Wanted : std::uint8_t { Label, Number, Operand };

/// The names in refused statements that were not read as values, and that those might have defined.
std::set<std::string_view> names_in_doubt(const Program& program, UseIndex& uses);

/// Explains names that have no value. The fixes that it proposes have not been tried.
class UndefinedNames {
 public:
  explicit UndefinedNames(Inquiry& inquiry) : inquiry_(inquiry), program_(inquiry.program) {}

  /// True if a name without a value is the cause of `fault`; `finding` then says so.
  bool explain(const Fault& fault, Finding& finding);
  /// For an instruction that has no better cause: a name with no value yet, in an operand that the linker cannot fill.
  void explain_operand(const Fault& fault, Finding& finding);

  /// The use of a name that nothing defines: `use` itself, or one that its definition rests on. Null if there is none.
  const SymbolUse* undefined_behind(const SymbolUse& use);

  /// For a use that has an undefined name behind it. `consequence` is added to the cause.
  Finding describe(const SymbolUse& use, Span statement, Wanted wanted, std::string_view consequence = {});

  /// True for a use of an alias whose definition in force gives it up.
  bool is_retired(const SymbolUse& use);
  Finding describe_retired(const SymbolUse& use, Span statement);

 private:
  const SymbolUse* undefined_in(Index definition, int depth);
  /// True if `.ifdef` or its kin names the symbol, which is then no misspelling.
  bool is_tested(Index symbol);
  bool is_misspelt_operand(const SymbolUse& use, const Fault& fault);
  bool explain_use(const SymbolUse& use, const Fault& fault, Finding& finding);
  std::optional<std::string> nearest(const SymbolUse& use, Wanted wanted);

  Inquiry& inquiry_;
  const Program& program_;
  std::vector<bool> is_tested_;
  std::map<Index, const SymbolUse*> undefined_by_definition_;
  std::map<std::pair<Index, Wanted>, std::optional<std::string>> nearest_by_symbol_;
};

}  // namespace gfxasm
