#include "probe/descriptor.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/format.h"
#include "base/strings.h"
#include "probe/names.h"
#include "probe/ranges.h"

namespace gfxasm::probe {
namespace {

using Fields = std::map<std::string, std::int64_t>;

constexpr std::string_view accum_offset = ".amdhsa_accum_offset";
constexpr std::string_view user_sgpr_count = ".amdhsa_user_sgpr_count";

/// The descriptor as LLVM prints it, with every default filled in; nothing if LLVM refuses it.
std::optional<std::string> assemble(Assembler& assembler, const Fields& fields) {
  std::string text = ".amdhsa_kernel k\n";
  for (const auto& [name, value] : fields) text += formatted("{} {}\n", name, value);
  return assembler.run_directive(text + ".end_amdhsa_kernel");
}

Fields with(Fields fields, const std::string& name, std::int64_t value) {
  fields[name] = value;
  return fields;
}

Fields required_fields(Assembler& assembler) {
  Fields fields{{".amdhsa_next_free_vgpr", 256}, {".amdhsa_next_free_sgpr", 8}};
  if (!assemble(assembler, fields)) fields[std::string(accum_offset)] = 4;
  if (!assemble(assembler, fields)) throw std::runtime_error("no kernel descriptor assembles: " + assembler.error());
  return fields;
}

/// Names and values, in the order printed.
std::vector<std::pair<std::string, std::optional<std::int64_t>>> printed_fields(const std::string& descriptor) {
  std::vector<std::pair<std::string, std::optional<std::int64_t>>> fields;
  for (const std::string_view line : split(descriptor, "\n")) {
    const std::vector<std::string_view> words = split(line, " \t");
    if (words.size() >= 2 && words[0] != ".amdhsa_kernel") fields.emplace_back(words[0], parse_integer(words[1]));
  }
  return fields;
}

/// Empty if the target does not take the field.
std::string range_of(Assembler& assembler, Fields base, const std::string& name) {
  // Shared VGPRs come out of the same budget as the others.
  if (name == ".amdhsa_shared_vgpr_count") base[".amdhsa_next_free_vgpr"] = 1;
  // LLVM takes only the value that agrees with the target's `xnack` setting, and the database leaves that open.
  if (name == ".amdhsa_reserve_xnack_mask" && assembler.target().chip->has_xnack) return range_field({0, 1});
  const std::int64_t step = name == accum_offset ? 4 : 1;
  const auto holds = [&](std::int64_t steps) {
    return assemble(assembler, with(base, name, steps * step)).has_value();
  };
  const std::int64_t min = holds(0) ? 0 : 1;
  if (min == 1 && !holds(1)) return "";
  std::int64_t beyond = min + 1;
  while (beyond < (std::int64_t{1} << 32) && holds(beyond)) beyond *= beyond < 2048 ? 2 : 128;
  const std::int64_t max = find_edge(min, beyond, holds);
  return range_field({min * step, max * step}) + (step > 1 ? formatted(" step={}", step) : "");
}

}  // namespace

void probe_descriptor(Assembler& assembler, RowCollector& rows) {
  const Fields required = required_fields(assembler);
  auto fields = printed_fields(*assemble(assembler, required));
  // LLVM takes a few fields that it does not print.
  static const std::set<std::string> known = strings_starting_with(".amdhsa_");
  for (const std::string& name : known) {
    const auto is_named = [&](const auto& field) { return field.first == name; };
    if (std::ranges::none_of(fields, is_named)) fields.emplace_back(name, std::nullopt);
  }
  for (const auto& [name, value] : fields) {
    std::string rest = range_of(assembler, required, name);
    if (rest.empty()) continue;
    if (required.contains(name)) {
      rest += " required";
    } else if (value && name != user_sgpr_count) {
      rest += formatted(" default={}", *value);
    }
    rows.add("fields", name, rest, assembler.target());
  }
}

}  // namespace gfxasm::probe
