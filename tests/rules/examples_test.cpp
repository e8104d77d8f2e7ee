#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "ide/rule_page.h"
#include "lint/registry.h"
#include "lint/revision.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/scratch.h"
#include "support/settings_schema.h"

namespace gfxasm::test::rules_examples {
namespace {

Analysis analyse_example(const Rule& rule, std::string_view text) {
  Setup setup{.name = std::string(rule.example.file_name)};
  for (const std::string_view setting : split(rule.example.settings, " ")) {
    const size_t equals = setting.find('=');
    setup.settings[std::string(setting.substr(0, equals))] = setting.substr(equals + 1);
  }
  return analyse(rule.example.target, text, setup);
}

/// Without the hints of other rules, which an example need not heed.
std::vector<Diagnostic> findings_in(const Analysis& analysis, const Rule& rule) {
  std::vector<Diagnostic> findings = analysis.diagnostics;
  std::erase_if(findings,
                [&](const Diagnostic& each) { return each.severity == Severity::Hint && each.rule != rule.id; });
  return findings;
}

void check_fix(const Rule& rule, const Analysis& before, const Fix& fix) {
  Revision revision(before.file);
  revision.apply(fix.edits);
  INFO(fix.title, " gives:\n", revision.current->text());
  const Analysis after = analyse_example(rule, revision.current->text());
  const std::vector<Diagnostic> left = findings_in(after, rule);
  CHECK(left.size() < findings_in(before, rule).size());
  for (const Diagnostic& diagnostic : left) {
    INFO(describe(after, diagnostic));
    CHECK(diagnostic.rule == rule.id);
    // What is left is elsewhere, so fixing again does not touch this place.
    const Offset origin = revision.original_offset(diagnostic.place.range.begin);
    CHECK(before.file->line_of(origin) != before.file->line_of(fix.edits[0].place.range.begin));
  }
  if (left.empty()) CHECK_FALSE(after.program->has_errors());
}

std::map<std::string, std::string> generated_pages() {
  const std::string notice = "<!-- `./dev docs` generates this page from server/lint/rules/. -->\n";
  std::map<std::string, std::string> pages;
  std::string index = notice +
                      "# The rules\n\n[Rules, suppressions and fixes](../rules.md) says how to choose among them.\n\n" +
                      "| Rule | Default | Reported when |\n|---|---|---|\n";
  for (const Rule* rule : all_rules()) {
    const auto markdown = [](std::string_view text) { return to_markdown({{Text::marked(text)}}); };
    index += formatted("| [`{0}`]({0}.md) | {1} | {2} |\n", rule->id, name_of(rule->severity), markdown(rule->summary));
    pages[formatted("{}.md", rule->id)] = formatted("{}{}\n", notice, to_markdown(rule_page(*rule)));
  }
  pages["README.md"] = index;
  return pages;
}

TEST_CASE("each rule is named as its file and is documented") {
  for (const Rule* rule : all_rules()) {
    INFO(rule->id);
    std::string file(rule->id);
    std::ranges::replace(file, '-', '_');
    CHECK(std::filesystem::exists(source_path("server/lint/rules/" + file + ".cpp")));
    CHECK(rule->summary.ends_with('.'));
    CHECK_FALSE(rule->why.empty());
  }
}

TEST_CASE("a rule's bad example draws it and its good one is clean") {
  const std::set<std::string_view> beyond_a_short_text{
      "assembler-timeout", "byte-order-mark",      "external-assembler",       "external-assembler-failed",
      "internal-error",    "too-many-diagnostics", "unchecked-stepping",       "unreadable-file",
      "guessed-include",   "guessed-includer",     "unusable-compile-commands"};
  for (const Rule* rule : all_rules()) {
    INFO(rule->id);
    REQUIRE(rule->example.bad.empty() == beyond_a_short_text.contains(rule->id));
    if (rule->example.bad.empty()) continue;
    const Analysis good = analyse_example(*rule, rule->example.good);
    for (const Diagnostic& diagnostic : findings_in(good, *rule)) FAIL_CHECK("good: ", describe(good, diagnostic));
    const Analysis bad = analyse_example(*rule, rule->example.bad);
    CHECK_FALSE(findings_in(bad, *rule).empty());
    for (const Diagnostic& diagnostic : findings_in(bad, *rule)) {
      CHECK_MESSAGE(diagnostic.rule == rule->id, describe(bad, diagnostic));
      for (const Fix& fix : diagnostic.fixes) check_fix(*rule, bad, fix);
    }
  }
}

TEST_CASE("the rule pages are up to date") {
  const std::string folder = source_path("docs/rules");
  const std::map<std::string, std::string> pages = generated_pages();
  if (std::getenv("GFXASM_UPDATE") != nullptr) {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    for (const auto& [name, text] : pages) REQUIRE(write_atomically(path_in(folder, name), text));
  }
  std::map<std::string, std::string> committed;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    committed[entry.path().filename()] = read_file(entry.path());
  for (const auto& [name, text] : pages) CHECK_MESSAGE((committed[name] == text), name, " is stale; run ./dev docs");
  CHECK_MESSAGE(committed.size() == pages.size(), "docs/rules has a page of no rule; run ./dev docs");
  // The schema lists the rules too, so the one update serves for both.
  const std::string schema = source_path("schema/gfxasm.schema.json");
  if (std::getenv("GFXASM_UPDATE") != nullptr) REQUIRE(write_atomically(schema, settings_schema()));
  CHECK_MESSAGE((read_file(schema) == settings_schema()),
                "schema/gfxasm.schema.json lacks a change to the rules, keys or targets; run ./dev docs, or this test "
                "with GFXASM_UPDATE=1, and commit it");
}

}  // namespace
}  // namespace gfxasm::test::rules_examples
