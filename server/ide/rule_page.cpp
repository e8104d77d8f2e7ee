#include "ide/rule_page.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/format.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

std::vector<std::string> pieces_of(std::string_view text, std::string_view separator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    pieces.emplace_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(pieces.back().size() + separator.size(), text.size()));
  }
  return pieces;
}

Text introduction_of(const RuleExample& example) {
  Text text("Reported");
  if (example.file_name != RuleExample{}.file_name) text.plain(" in ").code(example.file_name);
  const std::string target = example.target.empty() ? "" : formatted("target={} ", example.target);
  const std::string settings(trimmed(target + std::string(example.settings)));
  if (!settings.empty()) text.plain(" with ").code(settings);
  return text.plain(":");
}

}  // namespace

Page rule_page(const Rule& rule) {
  Page page;
  page.add(Text().strong(rule.id).plain(formatted(" (rule; {} by default)", name_of(rule.severity))));
  page.add(Text::marked(rule.summary));
  for (const std::string& paragraph : pieces_of(rule.why, "\n\n")) page.add(Text::marked(paragraph));
  if (rule.example.bad.empty()) return page;
  page.add(introduction_of(rule.example));
  page.add(CodeBlock{pieces_of(rule.example.bad, "\n")});
  page.add(Text("Instead:"));
  page.add(CodeBlock{pieces_of(rule.example.good, "\n")});
  return page;
}

}  // namespace gfxasm
