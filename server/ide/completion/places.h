// One function for each kind of place. Each adds what the site's target takes there.
#pragma once

#include <functional>

#include "ide/completion/offers.h"
#include "ide/typing/typed_instruction.h"
#include "isa/symbolic_operands.h"

namespace gfxasm::completion {

struct Site {
  const typing::TypedLine& line;
  const syntax::LineContext& context;
  const typing::Scope& scope;
  const isa::Target& target;
  Offers& offers;

  /// True if the word at the cursor is all that the group's item holds.
  bool fills_item(const syntax::LineGroup& group) const {
    const TextRange item = group.items[group.index].range;
    return item.empty() || item == context.replaced;
  }
};

// mnemonics.cpp
void offer_mnemonics(const Site& site);

// directives.cpp
void offer_directives(const Site& site);
void offer_descriptor_fields(const Site& site);
void offer_directive_arguments(const Site& site);

// metadata.cpp
void offer_metadata(const Site& site);

// operands.cpp
void offer_operands(const Site& site, const typing::TypedInstruction& typed);

// registers.cpp
/// `wrapping` has the `-` or `|` that is typed before the register.
void offer_registers(const Site& site, const typing::TypedInstruction& typed, const typing::WrittenOperand& wrapping);
/// `typed` may be without readings.
void offer_register_indexes(const Site& site, const typing::TypedInstruction& typed);

// symbolic_operands.cpp
void offer_symbolic_operand(const Site& site, const isa::Operand& operand);
void offer_call_arguments(const Site& site);
Item symbolic_item(const isa::SymbolicName& name);

// modifiers.cpp
void offer_modifiers(const Site& site, const typing::TypedInstruction& typed);

// modifier_values.cpp
void offer_modifier_values(const Site& site, const typing::TypedInstruction& typed);
/// The modifier with a value that suits the line; empty if none does.
Snippet snippet_of(const isa::Modifier& modifier, const typing::Reading& reading, const typing::TypedInstruction& typed,
                   const isa::Target& target);

// names.cpp
using ValueTest = std::function<bool(std::optional<std::int64_t>)>;
/// The symbols that are no labels. An empty test takes them all.
void offer_constants(const Site& site, const ValueTest& suits = {});
void offer_constants_in(const Site& site, const std::optional<isa::ValueRange>& range);
void offer_labels(const Site& site, Rank rank);
void offer_macros(const Site& site);
void offer_macro_arguments(const Site& site, const typing::UserMacro& macro);
void offer_substitutions(const Site& site);

}  // namespace gfxasm::completion
