#include "ide/reference_topic.h"

#include <algorithm>

#include "base/format.h"

namespace gfxasm {

Chips all_chips() {
  Chips chips;
  for (const isa::Chip& chip : isa::chips()) chips.push_back(&chip);
  return chips;
}

Text labelled(std::string_view label, const Text& text) {
  return Text().strong(formatted("{}:", label)).plain(" ").append(text);
}

Text code_list(const std::vector<std::string_view>& names) {
  Text text;
  for (const std::string_view name : names) text.plain(text.runs().empty() ? "" : ", ").code(name);
  return text;
}

std::string range_text(const isa::ValueRange& range) {
  return range.min == range.max ? formatted("only {}", range.min)
                                : formatted("{} {} {}", range.min, range.min + 1 == range.max ? "or" : "to", range.max);
}

void add_targets(Reference& reference) {
  const bool is_everywhere = std::ranges::all_of(isa::chips(), [&](const isa::Chip& chip) {
    return chip.is_generic() || std::ranges::count(reference.chips, &chip) > 0;
  });
  reference.facts.add(labelled("Targets", is_everywhere ? "all" : isa::summary_of(reference.chips)));
}

}  // namespace gfxasm
