#include "ide/include_links.h"

#include "base/lexical.h"

namespace gfxasm {

std::vector<IncludeLink> include_links(const syntax::Document& document, const IncludeScope& scope) {
  std::vector<IncludeLink> links;
  std::map<std::string_view, SourcePtr> targets;
  for (const syntax::Statement& statement : document.tree().statements()) {
    if (statement.kind != syntax::NodeKind::Include) continue;
    const std::optional<TextRange> path = quoted_part(document.text(), statement.range);
    if (!path) continue;
    const auto [entry, is_new] = targets.try_emplace(path->in(document.text()));
    if (is_new) entry->second = scope.find(entry->first, *document.source());
    if (entry->second) links.push_back({*path, entry->second});
  }
  return links;
}

}  // namespace gfxasm
