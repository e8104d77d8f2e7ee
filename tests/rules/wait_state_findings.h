#pragma once

#include <algorithm>

#include "lint/revision.h"
#include "support/check.h"

namespace gfxasm::test {

inline std::vector<Diagnostic> findings_of_rule(const Analysis& analysis, std::string_view rule) {
  std::vector<Diagnostic> found = analysis.diagnostics;
  std::erase_if(found, [&](const Diagnostic& each) { return each.rule != rule; });
  return found;
}

inline std::vector<Diagnostic> gaps_in(const Analysis& analysis) {
  return findings_of_rule(analysis, "missing-wait-states");
}

/// The main file after the first fix of each of its gaps.
inline std::string with_gaps_filled(const Analysis& analysis) {
  std::vector<Edit> edits;
  for (const Diagnostic& gap : gaps_in(analysis)) {
    if (!gap.fixes.empty()) edits.insert(edits.end(), gap.fixes[0].edits.begin(), gap.fixes[0].edits.end());
  }
  std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.place.range; });
  Revision revision(analysis.file);
  revision.apply(edits);
  return std::string(revision.current->text());
}

}  // namespace gfxasm::test
