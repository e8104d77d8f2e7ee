#include "flow/lds_reach.h"

#include <algorithm>

#include "base/strings.h"

namespace gfxasm::flow {
namespace {

/// The first type in the mnemonic is that of one element.
std::int64_t lds_element_bytes(std::string_view mnemonic) {
  for (const std::string_view word : split(mnemonic, "_")) {
    const bool is_type = word.size() > 1 && contains("biuf", word.substr(0, 1));
    if (const auto bits = is_type ? parse_integer(word.substr(1)) : std::nullopt) return *bits / 8;
  }
  return 4;
}

/// Empty unless the form has an offset into LDS.
LdsReach lds_reach_of(const Program& program, const Form& form) {
  if (!form.has(Trait::Ds) || form.has(Trait::Gws) || value_in(program, form, FieldRole::Gds).value_or(0) != 0)
    return {};
  const std::string_view name = program.mnemonic_of(form);
  for (const std::string_view other_use : {"swizzle", "permute", "bvh", "_src2", "gs_reg"}) {
    if (contains(name, other_use)) return {};
  }
  const std::int64_t element = lds_element_bytes(name);
  const auto field = [&](FieldRole role) { return value_in(program, form, role).value_or(0); };
  const std::int64_t stride = contains(name, "st64") || contains(name, "stride64") ? 64 * element : element;
  const std::int64_t offset =
      field(FieldRole::Offset) + (stride * std::max(field(FieldRole::Offset0), field(FieldRole::Offset1)));
  return offset > 0 ? LdsReach{offset, offset + element} : LdsReach{};
}

}  // namespace

std::vector<LdsReach> furthest_lds_reaches(const Code& code, const Graph& graph) {
  const Program& program = code.program();
  std::vector<LdsReach> by_form(program.forms.size());
  std::ranges::transform(program.forms, by_form.begin(), [&](const Form& form) { return lds_reach_of(program, form); });
  std::vector<LdsReach> furthest(program.descriptors.size());
  for (const Node& node : graph.nodes()) {
    const Index descriptor = graph.units()[node.unit].descriptor;
    for (Index step = node.first_step; descriptor != no_index && step < node.end_step; ++step) {
      if (!code[step].is_known() || by_form[code[step].form].end_bytes <= furthest[descriptor].end_bytes) continue;
      furthest[descriptor] = by_form[code[step].form];
      furthest[descriptor].step = step;
    }
  }
  return furthest;
}

}  // namespace gfxasm::flow
