#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "ide/completion/places.h"
#include "ide/typing/phrases.h"

namespace gfxasm::completion {
namespace {

using isa::SymbolSet;

void offer_set(const Site& site, SymbolSet set) {
  for (const isa::SymbolicName& name : isa::symbolic_names(site.target, set)) site.offers.add(symbolic_item(name));
}

void offer_arguments_of(const Site& site, const isa::SymbolicName* owner) {
  if (owner == nullptr) return;
  for (const std::string_view name : owner->arguments) site.offers.add(symbolic_item({.name = name}));
}

Item call_item(const Site& site, std::string_view name, std::string_view argument, std::string_view lead = {}) {
  Item item{.label = std::string(name), .kind = Kind::Function, .rank = Rank::Likely, .subject = {std::string(name)}};
  if (site.line.after_word().starts_with('(')) return item;
  item.text = formatted("{}{}(", lead, name);
  item.snippet.text(item.text).placeholder(argument).text(")");
  return item;
}

bool is_called_elsewhere(const Site& site, std::string_view name) {
  if (name.ends_with("_sat")) name.remove_suffix(4);
  return std::ranges::any_of(site.context.statement.parts, [&](const syntax::LinePart& part) {
    for (const std::string& call : {formatted("{}(", name), formatted("{}_sat(", name)}) {
      const size_t at = part.text.find(call);
      if (at != std::string::npos && part.range.begin + at != site.context.replaced.begin) return true;
    }
    return false;
  });
}

/// Counters, or the fields of `s_delay_alu`.
void offer_calls(const Site& site, SymbolSet set) {
  const bool needs_bar = set == SymbolSet::DelayField && site.line.before_word().ends_with(')');
  for (const isa::SymbolicName& name : isa::symbolic_names(site.target, set)) {
    if (is_called_elsewhere(site, name.name)) continue;
    Item item = call_item(site, name.name, name.arguments.empty() ? "0" : name.arguments.at(1), needs_bar ? "| " : "");
    if (name.range) item.detail = typing::phrase_of(*name.range);
    if (name.name.ends_with("_sat")) item.rank = Rank::Rare;
    site.offers.add(std::move(item));
  }
}

/// `s_sendmsg_rtn` has messages of its own, though LLVM lets either instruction send any.
bool returns_message(const Site& site) {
  return contains(lower_case(site.context.statement.mnemonic.text), "_rtn");
}

void offer_attributes(const Site& site) {
  for (const isa::SymbolicName& attribute : isa::symbolic_names(site.target, SymbolSet::Attribute)) {
    for (std::int64_t number = 0; number <= attribute.range.value().max; ++number) {
      for (const std::string_view channel : attribute.arguments)
        site.offers.add({.label = formatted("{}{}.{}", attribute.name, number, channel), .kind = Kind::BuiltInName});
    }
  }
}

void offer_messages(const Site& site, const syntax::LineGroup& call) {
  for (const isa::SymbolicName& message : isa::symbolic_names(site.target, SymbolSet::Message)) {
    if (message.name.starts_with("MSG_RTN_") != returns_message(site)) continue;
    Item item = symbolic_item(message);
    if (call.items.size() == 1 && !message.arguments.empty())
      item.snippet.text(item.label + ", ").placeholder(message.arguments[0]);
    site.offers.add(std::move(item));
  }
}

void offer_swizzle_modes(const Site& site, const syntax::LineGroup& call) {
  for (const isa::SymbolicName& mode : isa::symbolic_names(site.target, SymbolSet::SwizzleMode)) {
    Item item = symbolic_item(mode);
    item.detail = joined(mode.arguments, ", ");
    if (call.items.size() == 1) {
      item.snippet.text(mode.name);
      for (const std::string_view argument :
           split(mode.example.substr(mode.example.rfind(mode.name) + mode.name.size()), ",)"))
        item.snippet.text(", ").placeholder(argument);
    }
    site.offers.add(std::move(item));
  }
}

void offer_index_modes(const Site& site, const syntax::LineGroup& call) {
  for (const isa::SymbolicName& mode : isa::symbolic_names(site.target, SymbolSet::GprIndexMode)) {
    const auto is_it = [&](const syntax::LineText& item) {
      return item.text == mode.name && item.range != site.context.replaced;
    };
    if (std::ranges::none_of(call.items, is_it)) site.offers.add(symbolic_item(mode));
  }
}

std::optional<isa::ValueRange> range_of_counter(const Site& site, std::string_view name) {
  for (const SymbolSet set : {SymbolSet::WaitCounter, SymbolSet::DependencyCounter}) {
    if (const isa::SymbolicName* const counter = isa::find_symbolic_name(site.target, set, name)) return counter->range;
  }
  return std::nullopt;
}

}  // namespace

Item symbolic_item(const isa::SymbolicName& name) {
  return {.label = std::string(name.name),
          .kind = Kind::BuiltInName,
          .rank = Rank::Likely,
          .detail = name.value ? formatted("= {}", *name.value) : "",
          .subject = {std::string(name.name)}};
}

void offer_symbolic_operand(const Site& site, const isa::Operand& operand) {
  switch (operand.kind) {
    case isa::OperandKind::HardwareRegister: return site.offers.add(call_item(site, "hwreg", "HW_REG_MODE"));
    case isa::OperandKind::Message:
      return site.offers.add(
          call_item(site, "sendmsg", returns_message(site) ? "MSG_RTN_GET_DOORBELL" : "MSG_INTERRUPT"));
    case isa::OperandKind::GprIndexMode: return site.offers.add(call_item(site, "gpr_idx", "SRC0"));
    case isa::OperandKind::WaitCounters: return offer_calls(site, SymbolSet::WaitCounter);
    case isa::OperandKind::DependencyCounters: return offer_calls(site, SymbolSet::DependencyCounter);
    case isa::OperandKind::AluDelay: return offer_calls(site, SymbolSet::DelayField);
    case isa::OperandKind::Version: return offer_set(site, SymbolSet::Version);
    case isa::OperandKind::ExportTarget: return offer_set(site, SymbolSet::ExportTarget);
    case isa::OperandKind::InterpolationSlot: return offer_set(site, SymbolSet::InterpolationSlot);
    case isa::OperandKind::Attribute: return offer_attributes(site);
    default: return;
  }
}

void offer_call_arguments(const Site& site) {
  const syntax::LineGroup& call = *site.context.call;
  if (!site.fills_item(call)) return offer_constants(site);
  if (call.name == "gpr_idx") return offer_index_modes(site, call);
  if (const isa::SymbolicName* const field = isa::find_symbolic_name(site.target, SymbolSet::DelayField, call.name))
    return offer_arguments_of(site, field);
  if (call.index == 0 && call.name == "swizzle") return offer_swizzle_modes(site, call);
  if (call.index == 0 && call.name == "hwreg") offer_set(site, SymbolSet::HardwareRegister);
  if (call.index == 0 && call.name == "sendmsg") offer_messages(site, call);
  if (call.index == 1 && call.name == "sendmsg")
    offer_arguments_of(site, isa::find_symbolic_name(site.target, SymbolSet::Message, call.items[0].text));
  offer_constants_in(site, range_of_counter(site, call.name));
}

}  // namespace gfxasm::completion
