#include "lint/shared_findings.h"

#include <algorithm>
#include <map>

namespace gfxasm {
namespace {

using FindingKey = std::tuple<std::string_view, Offset, std::string_view>;

bool is_notice(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::Info && !diagnostic.is_refusal &&
         (diagnostic.leaves_code_unchecked || diagnostic.place.range == TextRange{});
}

FindingKey finding_key_of(const Diagnostic& diagnostic) {
  const SourceFile& file = *diagnostic.place.file;
  return {file.path(), file.line_of(diagnostic.place.range.begin),
          diagnostic.is_refusal ? std::string_view() : std::string_view(diagnostic.rule)};
}

bool offers(const Diagnostic& diagnostic, const Fix& fix) {
  const auto is_same = [](const Edit& left, const Edit& right) {
    return left.place.range == right.place.range && left.text == right.text;
  };
  return std::ranges::any_of(diagnostic.fixes,
                             [&](const Fix& other) { return std::ranges::equal(other.edits, fix.edits, is_same); });
}

}  // namespace

bool has_findings(const std::vector<Diagnostic>& diagnostics) {
  return !std::ranges::all_of(diagnostics, is_notice);
}

void keep_shared(std::vector<Diagnostic>& diagnostics, const std::vector<Diagnostic>& others) {
  std::multimap<FindingKey, const Diagnostic*> by_key;
  for (const Diagnostic& other : others) by_key.emplace(finding_key_of(other), &other);
  std::erase_if(diagnostics,
                [&](const Diagnostic& each) { return !is_notice(each) && !by_key.contains(finding_key_of(each)); });
  for (Diagnostic& diagnostic : diagnostics) {
    if (is_notice(diagnostic)) continue;
    const auto [first, last] = by_key.equal_range(finding_key_of(diagnostic));
    diagnostic.severity = std::max(diagnostic.severity, first->second->severity);
    const std::ranges::subrange twins(first, last);
    std::erase_if(diagnostic.fixes, [&](const Fix& fix) {
      return std::ranges::none_of(twins, [&](const auto& twin) { return offers(*twin.second, fix); });
    });
  }
}

}  // namespace gfxasm
