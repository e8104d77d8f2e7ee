#include "isa/symbolic_operands.h"

#include <tuple>

#include "isa/data_files.h"
#include "isa/memo.h"
#include "isa/records.h"

namespace gfxasm::isa {
namespace {

constexpr auto set_names = std::to_array<std::string_view>(
    {"hwreg",        "sendmsg",        "sendmsg_op", "waitcnt",     "depctr",        "delay",
     "delay_instid", "delay_instskip", "swizzle",    "data_format", "number_format", "unified_format",
     "dim",          "th_load",        "th_store",   "th_atomic",   "scope",         "export",
     "attribute",    "slot",           "gpr_idx",    "version"});

std::vector<Row> rows_of(SymbolSet set) {
  return find_record(data_file("generated/symbols.txt"), name_of(set)).value().rows();
}

}  // namespace

std::string_view name_of(SymbolSet set) {
  return set_names.at(static_cast<size_t>(set));
}

std::vector<SymbolSet> symbol_sets() {
  std::vector<SymbolSet> sets(set_names.size());
  for (size_t index = 0; index < sets.size(); ++index) sets[index] = static_cast<SymbolSet>(index);
  return sets;
}

const std::vector<SymbolicName>& symbolic_names(const Target& target, SymbolSet set) {
  static Memo<std::tuple<SymbolSet, const Chip*, int>, std::vector<SymbolicName>> memo;
  return memo.get({set, target.chip, target.wave_size}, [&] {
    std::vector<SymbolicName> names;
    for (const Row& row : rows_of(set)) {
      if (!row.targets(1).contains(target)) continue;
      names.push_back({row.word(0), row.number("value"), row.range(), row.list("arguments"), row.text()});
    }
    return names;
  });
}

const SymbolicName* find_symbolic_name(const Target& target, SymbolSet set, std::string_view name) {
  return find_named(symbolic_names(target, set), name);
}

std::vector<const Chip*> chips_with_symbolic_name(SymbolSet set, std::string_view name) {
  return targets_of_rows(rows_of(set), name).chips();
}

}  // namespace gfxasm::isa
