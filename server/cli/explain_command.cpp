#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/commands.h"
#include "cli/one_line.h"
#include "ide/explanation.h"
#include "ide/reference_page.h"
#include "ide/rule_page.h"
#include "lint/registry.h"

namespace gfxasm::cli {
namespace {

struct Explanation {
  Json json;
  Page page;
};

Explanation explanation_of(const Reference& reference) {
  std::vector<std::string_view> targets(reference.chips.size());
  std::ranges::transform(reference.chips, targets.begin(), &isa::Chip::name);
  return {{{"kind", name_of(reference.kind)},
           {"name", reference.name},
           {"summary", reference.description.summary},
           {"formula", reference.description.formula},
           {"details", reference.description.details},
           {"target", reference.target.id()},
           {"targets", targets}},
          page_of(reference)};
}

std::vector<Explanation> explanations_of(std::string_view name, const std::optional<isa::Target>& target) {
  std::vector<Explanation> found;
  if (const Rule* const rule = find_rule(lower_case(name)))
    found.push_back({{{"kind", "rule"}, {"name", rule->id}, {"summary", rule->summary}}, rule_page(*rule)});
  for (const Reference& reference : references_named(name, target)) found.push_back(explanation_of(reference));
  return found;
}

}  // namespace

ExitStatus run_explain(const Invocation& invocation) {
  if (invocation.arguments.size() > 1) return fail("explain takes one name; 'gfxasm encode' takes a whole instruction");
  const Result<std::optional<isa::Target>> target = target_if_any(invocation);
  if (!target) return fail(target.error().message);
  const std::string_view name = trimmed(invocation.arguments[0]);
  std::vector<Explanation> explanations = explanations_of(name, *target);
  if (explanations.empty()) return fail(why_unexplained(name).message);

  Json list = Json::array();
  std::vector<std::string> texts;
  for (auto& [json, page] : explanations) {
    texts.push_back(to_plain_text(page) + "\n");
    json["text"] = to_plain_text(page);
    json["markdown"] = to_markdown(page);
    list.push_back(std::move(json));
  }
  if (invocation.format == Format::Json) {
    print_json({{"pages", std::move(list)}});
  } else {
    print(joined(texts, "\n---\n\n"));
  }
  return ExitStatus::Clean;
}

}  // namespace gfxasm::cli
