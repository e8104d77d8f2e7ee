#include "mc/symbol_log.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCSymbolELF.h>
#include <llvm/Support/Casting.h>

namespace gfxasm::mc {
namespace {

std::optional<std::int64_t> constant_in(const llvm::MCSymbol* symbol) {
  if (symbol == nullptr || !symbol->isVariable()) return std::nullopt;
  const auto* const constant = llvm::dyn_cast<llvm::MCConstantExpr>(symbol->getVariableValue());
  return constant == nullptr ? std::nullopt : std::optional(constant->getValue());
}

}  // namespace

std::optional<Index> SymbolLog::find(std::string_view name) {
  const auto entry = context_.getSymbols().find(name);
  if (entry == context_.getSymbols().end() || entry->second.Symbol == nullptr) return std::nullopt;
  const Index symbol = find_or_add(name);
  states_[symbol].entry = &*entry;
  return symbol;
}

Index SymbolLog::find_or_add(std::string_view name) {
  const auto [entry, is_new] = index_by_name_.try_emplace(name, states_.size());
  if (is_new) {
    states_.emplace_back();
    records_.symbols.push_back({.name = records_.add_string(name)});
  }
  return entry->second;
}

const llvm::MCSymbol* SymbolLog::current(Index symbol) {
  if (states_[symbol].entry == nullptr && !find(records_.symbols[symbol].name.in(records_.strings))) return nullptr;
  return states_[symbol].entry->second.Symbol;
}

std::optional<std::int64_t> SymbolLog::constant_value(Index symbol) {
  return constant_in(current(symbol));
}

std::int64_t SymbolLog::register_count(RegisterFile file) {
  const llvm::MCSymbolTableEntry*& entry = register_counts_[file == RegisterFile::Vgpr ? 0 : 1];
  if (entry == nullptr) {
    const auto found =
        context_.getSymbols().find(file == RegisterFile::Vgpr ? ".amdgcn.next_free_vgpr" : ".amdgcn.next_free_sgpr");
    if (found == context_.getSymbols().end()) return -1;
    entry = &*found;
  }
  return constant_in(entry->second.Symbol).value_or(-1);
}

void SymbolLog::add_use(Index symbol, Span span, UseRole role) {
  SymbolUse use{.span = span, .symbol = symbol, .definition = states_[symbol].last_definition, .role = role};
  if (const std::optional<std::int64_t> value = constant_value(symbol)) {
    use.state = UseState::Value;
    use.value = *value;
  } else if (const llvm::MCSymbol* const now = current(symbol); now != nullptr && now->isVariable()) {
    // Evaluating can crash, so it is done only where LLVM evaluates too.
    const bool has_value = role == UseRole::Expression && now->getVariableValue()->evaluateAsAbsolute(use.value);
    use.state = has_value ? UseState::Value : UseState::Address;
  } else if (now != nullptr && now->isDefined()) {
    use.state = UseState::Address;
  }
  if (role == UseRole::Declaration) records_.symbols[symbol].is_declared = true;
  records_.uses.push_back(use);
}

Index SymbolLog::add_definition(std::string_view name, SymbolDefinition definition) {
  const Index index = records_.definitions.size();
  definition.symbol = find_or_add(name);
  states_[definition.symbol].last_definition = index;
  Index& first = records_.symbols[definition.symbol].first_definition;
  first = std::min(first, index);
  records_.definitions.push_back(definition);
  return index;
}

Index SymbolLog::add_label(std::string_view name, Span span) {
  return add_definition(name, {.span = span, .kind = DefinitionKind::Label});
}

void SymbolLog::add_assignment(std::string_view name, Span span, const llvm::MCExpr& value) {
  const auto* const constant = llvm::dyn_cast<llvm::MCConstantExpr>(&value);
  add_definition(name, {.span = span,
                        .kind = constant != nullptr ? DefinitionKind::Constant : DefinitionKind::Expression,
                        .value = constant != nullptr ? constant->getValue() : 0});
}

void SymbolLog::finish() {
  for (Index symbol = 0; symbol < states_.size(); ++symbol) {
    const llvm::MCSymbol* const last = current(symbol);
    records_.symbols[symbol].is_defined =
        states_[symbol].last_definition != no_index ||
        (last != nullptr && (last->isVariable() || last->isCommon() || last->isDefined()));
    records_.symbols[symbol].is_function =
        last != nullptr && static_cast<const llvm::MCSymbolELF*>(last)->getType() == llvm::ELF::STT_FUNC;
  }
}

}  // namespace gfxasm::mc
