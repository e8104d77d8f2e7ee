#include "ide/reference_topic.h"

#include <algorithm>
#include <functional>

#include "base/format.h"

namespace gfxasm {
namespace {

const isa::Chip& newest_chip() {
  return *std::find_if_not(isa::chips().rbegin(), isa::chips().rend(), std::mem_fn(&isa::Chip::is_generic));
}

}  // namespace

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
  reference.facts.add(labelled("Targets", is_everywhere ? formatted("all, from gfx6 to {}", newest_chip().name)
                                                        : isa::summary_of(reference.chips)));
}

}  // namespace gfxasm
