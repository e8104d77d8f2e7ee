#include "ide/explanation.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "ide/cursor_line.h"
#include "ide/hover_reference.h"
#include "ide/rule_page.h"
#include "lint/registry.h"

namespace gfxasm {

Error why_unexplained(std::string_view name) {
  std::vector<std::string_view> names = reference_names();
  for (const Rule* const rule : all_rules()) names.push_back(rule->id);
  const std::optional<std::string> nearest = nearest_name(name, names);
  return {formatted("'{}' is no mnemonic, modifier, register, directive or rule{}", name,
                    nearest ? did_you_mean(nearest) : "; 'gfxasm isa' searches the instructions")};
}

Result<NamedPage> explain_name(std::string_view name, const std::optional<isa::Target>& target) {
  NamedPage named{std::string(name)};
  if (const Rule* const rule = find_rule(lower_case(name))) named.page = rule_page(*rule);
  for (const Reference& reference : references_named(name, target)) named.page.append(page_of(reference));
  if (named.page.blocks.empty()) return why_unexplained(name);
  return named;
}

std::optional<NamedPage> explain_at(Snapshot& snapshot, const Cursor& cursor) {
  std::vector<std::string> names;
  Page page;
  const TextRange line = cursor.file->line_range(cursor.file->line_of(cursor.offset));
  for (const Diagnostic& diagnostic : snapshot.analysis().diagnostics) {
    if (diagnostic.place.file != cursor.file || !line.touches(diagnostic.place.range.begin)) continue;
    const Rule* const rule = find_rule(diagnostic.rule);
    if (rule == nullptr || std::ranges::count(names, diagnostic.rule) > 0) continue;
    names.push_back(diagnostic.rule);
    page.append(rule_page(*rule));
  }
  std::optional<ReferenceAtCursor> found = reference_at(snapshot, cursor);
  if (const TextRange statement = statement_on_line(cursor); !found && !statement.empty())
    found = reference_at(snapshot, {cursor.file, statement.begin});
  if (found) {
    names.push_back(found->reference.name);
    page.append(page_of(found->reference));
  }
  if (names.empty()) return std::nullopt;
  return NamedPage{joined(names, ", "), std::move(page)};
}

}  // namespace gfxasm
