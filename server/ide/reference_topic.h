// What each kind of name supplies to its reference page, and the phrases that they share.
#pragma once

#include "ide/reference_page.h"
#include "isa/value_range.h"

namespace gfxasm {

using Chips = std::vector<const isa::Chip*>;

struct ReferenceTopic {
  /// Those that may have the name.
  Chips (*chips)(const ReferenceQuery& query);
  /// Nothing if the name is unknown, or one of those chips lacks it in that wave size.
  std::optional<isa::Description> (*describe)(const ReferenceQuery& query, const isa::Target& target);
  /// Fills in `facts`, and `syntax` if that is more than the name.
  void (*add_facts)(Reference& reference, const ReferenceQuery& query);
  std::vector<std::string_view> (*names)();
  /// Null if no name of this kind is only a second name on some chips.
  bool (*is_alias)(std::string_view name, const isa::Chip& chip) = nullptr;
};

extern const ReferenceTopic instruction_topic;
extern const ReferenceTopic register_topic;
extern const ReferenceTopic modifier_topic;
extern const ReferenceTopic directive_topic;
extern const ReferenceTopic metadata_topic;
extern const ReferenceTopic function_topic;
extern const ReferenceTopic symbol_topic;

Chips all_chips();

/// "**label:** text".
Text labelled(std::string_view label, const Text& text);

/// Each as code, with commas between.
Text code_list(const std::vector<std::string_view>& names);

/// "0 to 4095".
std::string range_text(const isa::ValueRange& range);

/// Adds the line that names the chips that have it.
void add_targets(Reference& reference);

}  // namespace gfxasm
